"""The answer's concrete sentences add details that the prompt did not hold: terms, figures, names and code."""

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, why_not_english

GENERIC = Text(
    "thing way lot great good nice wonderful important different various factor option reason depend kind sure time "
    "people question help hope luck consider careful best better appropriate suitable situation issue key think make"
).keywords


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    foreign = why_not_english(case.response)
    if foreign:
        return cannot_tell(foreign)
    subject = case.prompt.specifics - GENERIC
    terms, figures, names = set(), set(), set()
    for sentence in case.answer.sentences:
        own = sentence.specifics - GENERIC
        density = len(own) / max(1, sentence.word_count)
        anchored = own & subject or sentence.numbers or sentence.names
        if (anchored and density >= 0.25) or (len(own) >= 6 and density >= 0.4):
            terms |= own - case.prompt.keywords
            figures |= sentence.numbers - case.prompt.numbers
            names |= {name for name in sentence.names if name not in case.prompt.lowered}
    code = Text(" ".join(block.code for block in case.response.code_blocks if block.closed))
    anchors = min(len(figures), 8) + 0.5 * min(len(names), 8)
    amount = (len(terms) + anchors) * (0.6 + 0.4 * ramp(case.answer.sentence_load, 60, 28)) + len(code.specifics)
    amount = min(amount, 1.5 * case.substance) * ramp(amount, 0, 10)
    return saturate(amount, 18), f"{len(terms)} new terms, such as {sorted(terms)[:5]}, and {len(figures)} new figures"
