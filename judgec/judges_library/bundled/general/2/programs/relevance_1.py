"""Takes up the prompt's own terms, in sentences that say something of them."""

from judgec.kit import Case, Verdict, cannot_tell, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    gist = case.gist
    if not gist.topic:
        return cannot_tell("the prompt has no particular words to look for")
    used = len(gist.topic & gist.terms)
    # A quarter of a term is granted, since a right answer can be one new word.
    return (used + 0.25) / (len(gist.topic) + 0.25), f"uses {used} of the prompt's {len(gist.topic)} terms"
