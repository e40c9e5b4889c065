"""Takes up the prompt's own terms, above all those of its question."""

from judgec.kit import Case, Verdict, cannot_tell, requests_in, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    terms, said = case.prompt.specifics, case.answer.keywords
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not terms:
        return cannot_tell("the prompt has no particular words to look for")
    asked = terms.intersection([word for request in requests_in(case.prompt)[:8] for word in request.keywords]) or terms
    # Half a term is granted, since a right answer can be one new word.
    score = (len(terms & said) + len(asked & said) + 0.5) / (len(terms) + len(asked) + 0.5)
    return score, f"uses {len(terms & said)} of the prompt's {len(terms)} terms"
