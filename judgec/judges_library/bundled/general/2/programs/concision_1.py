"""Says much for its length. Longer texts reuse more words, which is allowed for."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    text = case.response.core
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if not text.words:
        return 0.5 * (not case.response.is_blank), "no prose"
    particulars = len(case.answer.specifics)
    density = particulars / (text.word_count + 1) ** 0.9
    return ramp(density, 0, 1), f"{particulars} particulars in {text.word_count} words"
