"""Cites at least one passage as [n], and every cited number is a passage in the context."""

import re

from judgec.kit import Case, Verdict

LABEL = re.compile(r"^[ \t]*\[(\d{1,9})\]", re.MULTILINE)
ANY_LABEL = re.compile(r"\[(\d{1,9})\]")
CITATION = re.compile(r"\[ *(\d{1,9}(?: *[,;–-] *\d{1,9})*) *\]")
SPAN = re.compile(r"(\d+)(?: *[–-] *(\d+))?")
INLINE_CODE = re.compile(r"`[^`\n]*`")


def judge(case: Case) -> Verdict:
    if not case.response.strip():
        return 0.0, "empty response"
    if not case.context:
        return None
    labels = LABEL.findall(case.context)
    passages = {int(n) for n in labels}
    if len(labels) < 2:  # The passages may run on in one line.
        for n in ANY_LABEL.findall(case.context):
            if int(n) == len(passages) + 1:
                passages.add(int(n))
    cited = set()
    for group in CITATION.findall(INLINE_CODE.sub(" ", case.response.prose)):
        for first, last in SPAN.findall(group):
            low, high = sorted((int(first), int(last or first)))
            cited.update(range(low, min(high, low + 1000) + 1))
    if not cited:
        return 0.0, "no passage number in square brackets"
    missing = sorted(cited - passages)
    if missing:
        return 0.0, f"cites passages that do not exist: {missing[:5]}"
    return 1.0, f"cites existing passages: {sorted(cited)[:10]}"
