"""Adds at least a few things that the prompt did not say."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    # A short answer can turn on a small word, such as "no".
    words = gist.text.vocabulary
    own_words = min(len(words - case.prompt.vocabulary), 4) if len(words) < 40 else 4
    score = (
        saturate(gist.own + own_words / 2, 15)
        * ramp(gist.text.repetition, 0.9, 0.1)
        * (1 - (gist.wasted + gist.stray) / 2)
    )
    return score, f"about {gist.own:.0f} particulars of its own"
