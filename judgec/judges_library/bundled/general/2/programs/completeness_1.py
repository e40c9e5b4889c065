"""Gives many different particulars. Filler, repeats and wordy sentences add none, and a broken answer's count less."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    text = case.response.core
    soundness = ramp(text.repetition, 0.9, 0.1) * (0.75 if text.is_cut_off and case.response.is_cut_off else 1)
    return saturate(case.substance, 35) * soundness, f"about {case.substance:.0f} particulars"
