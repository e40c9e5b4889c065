"""The response carries plenty of information that bears on its subject; unconnected asides and vague wording earn nothing."""

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    text = case.response
    if text.is_blank:
        return 0.0, "the response is blank"
    problem = why_not_english(text)
    if problem:
        return cannot_tell(problem)
    answer = case.answer
    items = {b.words for b in text.bullets}
    opening = {s.words for s in text.core.sentences[:1]}
    code = Text(" ".join(b.code for b in text.code_blocks)).specifics
    thread = set(case.prompt.specifics | code)
    useful = set(code)
    for sentence in answer.sentences:
        # A sentence counts if it continues the subject, is a list item, or is concrete in its own right.
        tied = sentence.specifics & thread or sentence.words in items or sentence.words in opening
        concrete = sentence.quantities or sentence.names or (len(sentence.specifics) >= 7 and sentence.vagueness < 0.15)
        if tied or concrete:
            thread.update(sentence.specifics)
            useful.update(sentence.specifics)
    relevant = share(answer.specifics | code, useful)
    echoed = share(useful, case.prompt.keywords)
    vagueness = text.core.vagueness
    amount = min(case.substance * relevant, len(useful)) * (0.7 + 0.3 * relevant)
    amount *= (1 - 0.6 * echoed) * (0.35 + 0.65 * ramp(vagueness, 0.55, 0.15))
    new = sorted(useful - case.prompt.keywords)
    return saturate(amount, 20), f"substance {case.substance:.0f}, {relevant:.0%} on the subject, {vagueness:.0%} vague; adds {new[:6]}"
