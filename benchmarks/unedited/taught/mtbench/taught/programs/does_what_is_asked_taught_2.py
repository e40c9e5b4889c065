"""The response's work holds up where it can be checked: sums, code, consistency, and a result that is not circular."""

from judgec.kit import Case, Verdict, cannot_tell, code_parses, contradictions, equations, ramp, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    text, prompt = case.response, case.prompt
    if text.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(text)
    if foreign or prompt.is_blank:
        return cannot_tell(foreign or "the row has no prompt")
    faults = sorted({equation.text for equation in equations(text.plain) if not equation.holds})[:3]
    faults += ["code that does not parse" for block in text.code_blocks if not block.closed or code_parses(block) is False][:1]
    faults += [second[:60] for first, second in contradictions(text.plain) if "=" not in first][:1]
    related = set()
    for sentence in case.answer.sentences:
        if sentence.specifics & prompt.specifics or sentence.numbers & prompt.numbers:
            related |= sentence.specifics | sentence.numbers
    data = text.is_json or any(block.closed for block in text.code_blocks)
    own = len(related - prompt.keywords - prompt.numbers)
    attempt = 0.85 if data else saturate(own, 4)
    if not text.headings and all(line.word_count <= 3 for line in text.lines):
        attempt = max(attempt, 0.5 * ramp(share(text.vocabulary, prompt.vocabulary), 0, 0.8))
    return attempt * 0.6 ** len(faults), f"{own} terms of its own on the subject; faults in the work: {faults}"
