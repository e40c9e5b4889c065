"""Has no appeal to unnamed authority, impossible figure, unfilled placeholder or stray transcript."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, why_not_english

UNNAMED = Phrases(
    "studies show", "research shows", "experts say", "scientists have found", "a recent study", "a leading university",
    "unnamed sources", "lorem ipsum",
)  # fmt: skip
IMPOSSIBLE = re.compile(
    r" (?:(?:1\d[1-9]|1[1-9]0|[2-9]\d\d)% of (?:all|people|adults)|(?:2[5-9]|[3-9]\d) hours a day"
    r"|(?:3[2-9]|[4-9]\d) (?:January|February|March|April|May|June|July|August|September|October|November|December))"
)
DEBRIS = re.compile(r"\[insert |XX%|20XX|example\.com|<\||#include|\n(?:Human|User):")
DEBRIS_CUES = ("[insert", "XX", "example.com", "<|", "#include", "Human:", "User:")


def judge(case: Case) -> Verdict:
    text = case.response
    if why := why_not_english(text):
        return cannot_tell(why)
    if text.is_blank:
        return 0.0, "empty"
    signs = list(UNNAMED.found(text.core))
    signs += IMPOSSIBLE.findall(text.core)
    if any(map(text.count, DEBRIS_CUES)):
        signs += [sign for sign in DEBRIS.findall(text.prose) if sign not in case.prompt]
    return (0.4, f"signs of invention: {signs[:4]}") if signs else 1.0
