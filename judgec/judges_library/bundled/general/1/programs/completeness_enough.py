"""Adds at least a few things that the prompt did not say."""

from judgec.kit import Case, Verdict, saturate, share


def judge(case: Case) -> Verdict:
    if not case.response.is_english:
        return None
    answer, prompt = case.answer, case.prompt
    new = case.substance * (1 - share(answer.specifics, prompt.keywords))
    # A short answer can turn on a small word, such as "no".
    own_words = min(len(answer.vocabulary - prompt.vocabulary), 10)
    return saturate(new + own_words / 2, 15), f"about {new:.0f} particulars of its own"
