"""Adds at least a few things that the prompt did not say."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    answer, prompt = case.answer, case.prompt
    new = case.substance * (1 - share(answer.specifics, prompt.keywords))
    # A short answer can turn on a small word, such as "no".
    own_words = min(len(answer.vocabulary - prompt.vocabulary), 10)
    return saturate(new + own_words / 2, 15), f"about {new:.0f} particulars of its own"
