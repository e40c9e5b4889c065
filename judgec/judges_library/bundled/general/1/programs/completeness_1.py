"""The response adds many distinct, specific terms in sentences that belong to the subject."""

from judgec.kit import Case, Text, Verdict, ramp, saturate

GENERAL = Text("thing way subject topic side situation factor aspect worth remember explore consider depend need people "
               "different little better best good help work use information answer point view matter").keywords


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    items = {item.words for item in case.response.bullets}
    thread = set(case.prompt.specifics - GENERAL)
    new = {term for block in case.response.code_blocks for term in Text(block.code).specifics} - case.prompt.keywords
    loose = set()
    for at, s in enumerate(case.answer.sentences):
        terms = s.specifics - GENERAL
        listed = s.words in items
        if not listed and s.word_count >= 4 and s[-1].isalnum() and len(s.stems) > 0.7 * s.word_count:
            continue
        if not at or listed or terms & thread or s.quantities or s.names:
            new |= terms - case.prompt.keywords
            thread |= terms
        elif len(terms) >= 0.6 * len(s.stems):
            loose |= terms
    # Sentences with no visible tie can only add to substance that is already there.
    amount = len(new) + min(len(loose - new), 0.3 * len(new))
    amount *= 0.35 + 0.65 * ramp(case.response.core.vagueness, 0.7, 0.15)
    return saturate(amount, 9), f"{len(new)} new terms on the subject, such as {sorted(new)[:6]}"
