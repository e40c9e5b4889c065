"""Takes up the prompt's own terms, above all those of its question."""

from judgec.kit import Case, Verdict, requests_in


def judge(case: Case) -> Verdict:
    if not case.response.is_english:
        return None
    if case.response.is_blank:
        return 0.0, "empty"
    terms, said = case.prompt.specifics, case.answer.keywords
    if not terms:
        return None
    asked = terms.intersection([word for request in requests_in(case.prompt)[:8] for word in request.keywords]) or terms
    # Half a term is granted, since a right answer can be one new word.
    score = (len(terms & said) + len(asked & said) + 0.5) / (len(terms) + len(asked) + 0.5)
    return score, f"uses {len(terms & said)} of the prompt's {len(terms)} terms"
