"""Sentences start with a capital, are of a readable length, and are not strewn with marks or without grammar."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    text, gist = case.response.prose, case.gist
    if not gist.text:
        return float(not case.response.is_blank), "no prose"
    uncapitalised = gist.text.word_count > 5 and text.lstrip()[0].islower()
    no_grammar = gist.load > 9 and gist.density > 0.72
    faults = uncapitalised + no_grammar + (",," in text or "!!!" in text or " , " in text)
    return 0.5**faults * (1 - 0.6 * ramp(gist.load, 28, 60)), f"sentence load {gist.load:.0f}; {faults} faults of form"
