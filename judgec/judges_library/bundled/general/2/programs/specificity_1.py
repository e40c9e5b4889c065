"""Its words are exact ones rather than vague ones that would suit any answer."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    answer = case.answer
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if not answer.words:
        return 0.5 * bool(case.response.code_blocks), "no prose of its own"
    concrete = len(answer.stems) * (1 - answer.vagueness) / (answer.word_count + 3)
    return ramp(concrete, 0.1, 0.7), f"{concrete:.0%} of its words are particular"
