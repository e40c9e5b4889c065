"""The reply commits to concrete future actions, ideally with a time."""

import re

from judgec.kit import Case, Verdict, saturate

FUTURE = re.compile(r"\b(?:will|shall|going to|should (?:see|receive|arrive|get|hear|appear)|can expect)\b(?! not| never)|'ll\b")
ACTION = re.compile(
    r"\b(?:send|sent|ship|dispatch|deliver|arriv|refund|revers|replac|e-?mail|call|contact|confirm|updat|"
    r"collect|process|credit|issu|investigat|check|review|receiv|cancel|exchang|repair|repl[yi]|reach|"
    r"appear|notif|get back|in touch|let you know|look into|follow up|hear from|see the)\w*"
)
WHEN = re.compile(r"\b(?:today|tomorrow|tonight|now|once|as soon as|within \w+|next week|(?:by|on) \w+day|in \d+)\b")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    steps = [s for s in case.answer.sentences if FUTURE.search(s.lowered) and ACTION.search(s.lowered)]
    if not steps:
        return 0.0, "no commitment to a future action"
    actions = {a[:4] for s in steps for a in ACTION.findall(s.lowered)}
    detail = {w for s in steps for w in s.specifics}
    timed = any(WHEN.search(s.lowered) for s in steps)
    score = 0.45 * saturate(min(len(actions), 4), 0.7) + 0.3 * saturate(len(detail), 3) + 0.25 * timed
    return score, f"next steps: {steps[:2]}"
