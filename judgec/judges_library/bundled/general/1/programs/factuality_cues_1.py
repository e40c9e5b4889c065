"""Has no appeal to unnamed authority, impossible figure, unfilled placeholder or stray transcript."""

import re

from judgec.kit import Case, Phrases, Verdict

UNNAMED = Phrases(
    "studies show", "research shows", "experts say", "scientists have found", "a recent study", "a leading university",
    "unnamed sources", "lorem ipsum",
)  # fmt: skip
IMPOSSIBLE = re.compile(
    r"\b(?:1\d[1-9]|1[1-9]0|[2-9]\d\d)% of (?:all|people|adults)|\b(?:2[5-9]|[3-9]\d) hours a day"
    r"|\b(?:3[2-9]|[4-9]\d) (?:January|February|March|April|May|June|July|August|September|October|November|December)"
)
DEBRIS = re.compile(r"\[insert |XX%|20XX|example\.com|<\||#include|\n(?:Q|Question|Input|Instruction|Human|User):")
DEBRIS_CUES = (
    "[insert",
    "XX",
    "example.com",
    "<|",
    "#include",
    "Q:",
    "Question:",
    "Input:",
    "Instruction:",
    "Human:",
    "User:",
)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.is_english:
        return None
    if text.is_blank:
        return 0.0, "empty"
    signs = list(UNNAMED.found(text.core))
    if "% of" in text or "hours a day" in text or "on" in text.core.vocabulary:
        signs += IMPOSSIBLE.findall(text.core)
    if any(map(text.count, DEBRIS_CUES)):
        signs += [sign for sign in DEBRIS.findall(text.prose) if sign not in case.prompt]
    return (0.4, f"signs of invention: {signs[:4]}") if signs else 1.0
