"""Sentence by sentence, the response pins its statements to a figure, a name, a literal or several exact terms."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, ramp, saturate

LITERAL = re.compile(r"\b[A-Za-z0-9]{1,40}[_/.][A-Za-z0-9]{2,40}|\s--?[a-z]{1,30}|\b[a-z]{1,30}[A-Z][A-Za-z]{0,30}")
WOOLLY = Phrases("things", "stuff", "various", "variety", "a while", "appropriate", "suitable", "reasonable", "properly", "factors",
                 "aspects", "best practices", "your needs", "kinds of", "generally", "as needed", "some", "relevant", "a number of")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    seen, known, marks = set(case.prompt.keywords), set(case.prompt.vocabulary | case.prompt.numbers), []
    for at, s in enumerate(case.answer.sentences):
        fresh = s.specifics - seen
        anchors = (set(LITERAL.findall(s)) | s.numbers | s.names) - known
        # Plain terms count in full only in a sentence that is anchored or tied to the subject.
        tied = not at or anchors or s.specifics & seen
        weight = min(len(anchors), len(fresh), 4) + (0.18 if tied else 0.04) * min(len(fresh), 8)
        marks.append((saturate(weight, 1) * 0.55 ** WOOLLY.count(s) * ramp(s.vagueness, 0.9, 0.1), s))
        if tied:
            seen |= fresh
        known |= anchors
    marks += [(saturate(len(Text(code).specifics), 3), code) for code in sorted({b.code for b in case.response.code_blocks})]
    if not marks:
        return 0.0, "nothing of its own"
    total = sum(mark for mark, _ in marks)
    mean = total / max(len(marks), len(case.response.core.sentences))
    return 0.7 * ramp(mean, 0.0, 0.85) + 0.3 * saturate(total, 1.5), f"most concrete: {max(marks)[1][:60]!r}; least: {min(marks)[1][:60]!r}"
