"""The answer supplies new terms, figures and code in sentences that bear on the question and are not vague."""

from judgec.kit import Case, Text, Verdict, ramp, saturate


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    thread, terms, figures = set(case.prompt.specifics), set(), set()
    for index, sentence in enumerate(case.answer.sentences):
        anchored = sentence.quantities or sentence.names or sentence.words in listed
        empty = sentence.vagueness > 0.4 or len(sentence.specifics) < 0.25 * sentence.word_count
        # A sentence counts if it opens the answer, continues its thread, or pins something down.
        if anchored or (not empty and (index == 0 or sentence.specifics & thread)):
            thread |= sentence.specifics
            terms |= sentence.specifics - case.prompt.keywords
            figures |= sentence.numbers - case.prompt.numbers
    code = Text(" ".join(block.code for block in case.response.code_blocks))
    code_terms = code.specifics - case.prompt.keywords - terms
    aside = case.answer.specifics - case.prompt.keywords - terms
    concreteness = 0.4 + 0.6 * ramp(case.response.core.vagueness, 0.55, 0.15)
    prose = len(terms) + min(len(figures), len(terms) / 2 + 1) + 0.25 * min(len(aside), len(terms))
    amount = prose * concreteness + len(code_terms)
    return saturate(amount, 13), f"{len(terms)} relevant new terms such as {sorted(terms)[:5]}, {len(figures)} figures, {len(code_terms)} terms in code"
