"""The answer's content words are specific terms on the subject rather than catch-all nouns, verbs and adjectives."""

from judgec.kit import Case, Text, Verdict, ramp, saturate

GENERIC = Text(
    "thing stuff various variety many several different kind type aspect factor element area way approach method option "
    "appropriate suitable suit reasonable proper properly relevant right good best better nice interesting important general "
    "generally overall amount level need practice tool resource experience situation strategy solution quality effective "
    "consider ensure improve optimise optimize prepare enjoy try use follow affect place wide range depend process tend people"
).keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.core
    items = {item.words for item in case.response.bullets}
    tied = {term for block in case.response.code_blocks for term in Text(block.code).specifics} - GENERIC
    stray = set()
    for at, s in enumerate(case.answer.sentences):
        terms = s.specifics - GENERIC
        if not at or s.words in items or s.quantities or s.names or terms & tied or terms & case.prompt.specifics:
            tied |= terms
        else:
            stray |= terms
    precise = tied - case.prompt.keywords
    # Sentences with no visible tie to the subject can only add to particulars that are already there.
    amount = len(precise) + min(len(stray - tied), 0.25 * len(precise))
    loose = [term for term in text.stems if (term in GENERIC or term not in text.specifics) and term not in case.prompt.keywords]
    score = ramp(amount / max(1, amount + len(loose)), 0.15, 0.95) * saturate(amount, 3)
    return score, f"precise terms: {sorted(precise)[:5]}; general ones: {sorted(set(loose))[:5]}"
