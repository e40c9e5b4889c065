"""Few runs of words come twice, and little is only the prompt said again."""

from judgec.kit import Case, Verdict, cannot_tell, clamp, ramp, share, why_not_english


def judge(case: Case) -> Verdict:
    text = case.response.core
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if not text.words:
        return float(not case.response.is_blank), "no prose"
    own = case.answer.word_count / text.word_count
    echo = share(text.keywords, case.prompt.keywords) if text.word_count > 5 else 0.0
    score = ramp(text.repetition, 0.7, 0.03) * (0.3 + 0.7 * own) * ramp(echo, 1.4, 0.6)
    return clamp(score), f"{text.repetition:.0%} repeats, and {1 - own:.0%} is not its own"
