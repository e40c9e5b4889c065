"""The response cites at least one passage as [n], and every cited number is a passage in the context."""

import re

from judgec.kit import Case, Verdict

LINE_LABEL = re.compile(r"(?m)^[ \t]*\[(\d{1,9})\]")
INLINE_LABEL = re.compile(r"\[(\d{1,9})\]")
CITATION = re.compile(r"\[\s*(\d+(?:\s*(?:[,;–-]|,? ?and)\s*\d+)*)\s*\]")
SPAN = re.compile(r"(\d{1,9})(?:\s*[–-]\s*(\d{1,9}))?")
INLINE_CODE = re.compile(r"`[^`\n]*`")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank:
        return None
    labels = LINE_LABEL.findall(case.context)
    if len(labels) < 2:  # The passages may be run together on one line.
        labels = INLINE_LABEL.findall(case.context)
    passages = {int(label) for label in labels}
    cited = CITATION.findall(INLINE_CODE.sub(" ", case.response.prose))
    if not cited:
        return 0.0, "no citation of the form [n]"
    for citation in cited:
        for first, last in SPAN.findall(citation):
            low, high = sorted((int(first), int(last or first)))
            if not all(number in passages for number in range(low, high + 1)):
                return 0.0, f"cites [{citation}], but the passages are {sorted(passages)}"
    return 1.0, f"cites only existing passages: {sorted(set(cited))[:6]}"
