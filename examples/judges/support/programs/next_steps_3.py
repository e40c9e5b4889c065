"""Much of the reply's new information is about what comes next, not about the past or feelings."""

import re

from judgec.kit import Case, Text, Verdict, saturate, share

FORWARD = re.compile(
    r"(?:\bwill\b(?! not| never)|'ll\b|\bgoing to\b|\bshould (?=see|get|receive|arrive|hear)|\bcan expect\b"
    r"|\b(?:am|are|i'm|we're) (?=sending|shipping|refunding|processing|arranging)"
    r"|\bplease (?=send|post|return|reply|print|attach|bring|pack|confirm)|^once\b)(.*)"
)
VAGUE = re.compile(r"\b(?:hope|maybe|perhaps|might|someday|eventually|at some point|our best|see what|strive)\b")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    plan, quotes = set(), []
    for sentence in case.answer.sentences:
        match = FORWARD.search(sentence.lowered)
        if match and not VAGUE.search(sentence.lowered):
            plan |= Text(match.group(1)).specifics - case.prompt.keywords
            quotes.append(match.group(0)[:80])
    if not plan:
        return 0.0, "nothing definite about what comes next"
    focus = share(case.answer.specifics - case.prompt.keywords, plan)
    return saturate(len(plan), 2) * (0.6 + 0.4 * focus), f"looks ahead: {quotes[:3]}"
