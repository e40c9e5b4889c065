"""Its words are exact ones rather than vague ones that would suit any answer."""

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    answer = case.answer
    if not case.response.is_english:
        return None
    if not answer.words:
        return 0.5 * bool(case.response.code_blocks), "no prose of its own"
    concrete = len(answer.stems) * (1 - answer.vagueness) / (answer.word_count + 3)
    return ramp(concrete, 0.1, 0.7), f"{concrete:.0%} of its words are particular"
