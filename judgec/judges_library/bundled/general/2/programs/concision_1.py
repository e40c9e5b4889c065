"""Says much for its length. Longer texts reuse more words, which is allowed for."""

from judgec.kit import Case, Verdict, cannot_tell, clamp, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    if not gist.text:
        return 0.5 * (not case.response.is_blank), "no prose"
    words = gist.text.word_count
    return clamp(gist.amount / (words + 1) ** 0.9), f"about {gist.amount:.0f} particulars in {words} words"
