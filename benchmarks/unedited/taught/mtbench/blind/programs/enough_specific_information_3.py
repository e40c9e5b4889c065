"""Counts the points made: connected sentences dense in fresh specifics, worked steps and distinct lines of code."""

from judgec.kit import Case, Verdict, cannot_tell, equations, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    seen, points = set(case.prompt.specifics), 0.0
    for sentence in case.answer.sentences:
        fresh = sentence.specifics - seen
        anchored = sentence.specifics & seen or sentence.numbers or sentence.names
        # A sentence with no link to the subject must be rich in detail to count.
        weight = 1.0 if anchored else ramp(len(fresh), 4, 8)
        density = len(sentence.specifics) / max(1, sentence.word_count)
        point = weight * min(2.0, max(0, len(fresh) - 1) / 5) * ramp(density, 0.2, 0.42) * ramp(sentence.vagueness, 0.5, 0.15)
        if point:
            seen |= sentence.specifics
            points += point
    steps = {equation.text for equation in equations(case.answer) if equation.holds}
    lines = [line.strip() for block in case.response.code_blocks for line in block.code.splitlines()]
    code = {line for line in lines if len(line) > 5 and not line.endswith(".")}
    total = points + 0.5 * min(len(steps), 5) + 0.35 * min(len(code), 25)
    return saturate(total * ramp(total, 0, 1.5), 2.5), f"{points:.1f} specific points, {len(steps)} worked steps and {len(code)} lines of code"
