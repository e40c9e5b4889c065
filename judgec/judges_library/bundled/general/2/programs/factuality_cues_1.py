"""Has no appeal to unnamed authority, impossible figure, unfilled placeholder or chat token."""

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
UNITS = Phrases(
    "hours", "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december",
)  # fmt: skip
DEBRIS = re.compile(r"\[insert |XX%|20XX|<\|")


def judge(case: Case) -> Verdict:
    text = case.response
    if why := why_not_english(text):
        return cannot_tell(why)
    if text.is_blank:
        return 0.0, "empty"
    signs = list(UNNAMED.found(case.gist.text))
    if "%" in text or UNITS.count(case.gist.text):
        signs += IMPOSSIBLE.findall(text.prose)
    if "XX" in text or "<|" in text or "[insert" in text:
        signs += [sign for sign in DEBRIS.findall(text.prose) if sign not in case.prompt]
    return (0.4, f"signs of invention: {signs[:4]}") if signs else 1.0
