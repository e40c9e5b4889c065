"""Its words are exact ones rather than vague ones that would suit any answer."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    if not gist.text:
        return 0.5 * bool(case.response.code_blocks), "no prose"
    return ramp(gist.density, 0.1, 0.7), f"{gist.density:.0%} of its words are particular"
