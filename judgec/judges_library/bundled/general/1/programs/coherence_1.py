"""The second half goes on with what the first half or the prompt was about, and no other text is spliced on."""

import re

from judgec.kit import Case, Verdict, ramp

SPLICE = re.compile(r"[.!?](?<=[a-z]{2}.)[A-Z][a-z]* ")


def judge(case: Case) -> Verdict:
    answer = case.answer
    if not case.response.is_english:
        return None
    if case.response.is_blank:
        return 0.0, "empty"
    if SPLICE.search(case.response.core):
        return 0.1, "a sentence starts with no space after the last"
    middle = len(answer.stems) // 2
    later = answer.specifics.intersection(answer.stems[middle:])
    carried = later.intersection(answer.stems[:middle]) | (later & case.prompt.keywords)
    # A short text has little chance to repeat itself, so it starts with some credit.
    score = 0.5 + 0.5 * ramp((len(carried) + 1) / (len(later) + 4), 0, 0.25)
    return score, f"{len(carried)} of {len(later)} later terms were met before"
