"""Gives many different particulars. Asides, repeats and wordy sentences add none, and a broken answer's count less."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    soundness = ramp(gist.text.repetition, 0.9, 0.1) * (1 - (gist.wasted + gist.stray) / 2)
    if gist.is_cut_off:
        soundness *= 0.75
    return saturate(gist.amount, 35) * soundness, f"about {gist.amount:.0f} particulars"
