"""Covers much ground, even if loosely tied. People reward this, and it is the easiest program here to pad."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    soundness = ramp(gist.text.repetition, 0.9, 0.1) * (0.75 if gist.is_cut_off else 1) * (1 - gist.stray / 4)
    size = (saturate(gist.breadth, 35) + saturate(gist.exact_breadth, 12)) / 2
    return size * soundness, f"about {gist.breadth:.0f} terms"
