"""Even the least new sentences bring keywords that neither the prompt nor an earlier sentence has used."""

from judgec.kit import Case, Text, Verdict, ramp, saturate

FRAMING = Text("want ask asking asked question wonder know like request understand answer").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english or not case.prompt.is_english:
        return None
    code = [Text(block.code) for block in case.response.code_blocks]
    titles = {Text(heading).words for heading in case.response.headings}
    seen, marks = set(), []
    for part in [*case.response.core.sentences, *code]:
        terms = part.keywords - FRAMING
        if len(terms) < 2 or part.words in titles or part.endswith(":"):
            continue
        fresh = terms - seen - case.prompt.keywords
        old = terms - fresh
        novelty = len(fresh) / (len(fresh) + len(old & seen) + 0.4 * len(old - seen))
        marks.append((ramp(novelty, 0.0, 0.75), part))
        seen |= terms
    if not marks:
        return (0.6 if case.answer.specifics - case.prompt.keywords else 0.1), "too short to repeat itself"
    # The least new sentences set the score, so that added text cannot dilute a repeat or an echo.
    marks.sort()
    worst = marks[:1 + len(marks) // 10]
    score = (0.03 + 0.97 * sum(mark for mark, _ in worst) / len(worst)) * saturate(len(seen - case.prompt.keywords), 0.4)
    return score, f"least new ({marks[0][0]:.2f}): {marks[0][1][:80]!r}"
