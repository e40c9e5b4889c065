"""The second half goes on with what the first half or the prompt was about, and no other text is spliced on."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, why_not_english

SPLICE = re.compile(r"[.!?](?<=[a-z]{2}.)[A-Z][a-z]* ")


def is_digression(case: Case) -> bool:
    body, _, last = case.response.core.rpartition("\n")
    if not body or len(last) < 150 or ". " not in last or ": " in last[:60]:
        return False
    paragraph = Text(last)
    ending, earlier = paragraph.specifics, case.response.core.stems[: -len(paragraph.stems)]
    shared = ending.intersection(earlier) | (ending & case.prompt.keywords)
    return len(ending) >= 12 and len(shared) < 0.06 * len(ending)


def judge(case: Case) -> Verdict:
    answer = case.answer
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    if SPLICE.search(case.response.core):
        return 0.1, "a sentence starts with no space after the last"
    if is_digression(case):
        return 0.1, "the last paragraph has nothing to do with the rest"
    middle = len(answer.stems) // 2
    later = answer.specifics.intersection(answer.stems[middle:])
    carried = later.intersection(answer.stems[:middle]) | (later & case.prompt.keywords)
    # A short text has little chance to repeat itself, so it starts with some credit.
    score = 0.5 + 0.5 * ramp((len(carried) + 1) / (len(later) + 4), 0, 0.25)
    return score, f"{len(carried)} of {len(later)} later terms were met before"
