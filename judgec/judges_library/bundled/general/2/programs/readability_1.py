"""Sentences start with a capital, are of a readable length, and are not strewn with marks or without grammar."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english

STRAY_MARKS = (",,", "!!!", " , ")


def judge(case: Case) -> Verdict:
    text = case.response.core
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if not text.sentences:
        return float(not case.response.is_blank), "no prose"
    answer = case.answer
    uncapitalised = text.word_count > 5 and text[0].islower()
    stray_marks = any(map(text.count, STRAY_MARKS))
    no_grammar = answer.word_count > 8 and len(answer.stems) > 0.85 * answer.word_count and not case.response.bullets
    faults = uncapitalised + stray_marks + no_grammar
    score = 0.5**faults * (1 - 0.6 * ramp(answer.sentence_load, 28, 60))
    return score, f"sentence load {answer.sentence_load:.0f}; {faults} faults of form"
