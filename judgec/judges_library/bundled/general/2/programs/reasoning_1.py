"""Gives reasons, examples or working, each on the subject and with some content behind it."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    steps = case.gist.reasons + min(case.response.prose.count(" = "), 2)
    return 0.3 + 0.7 * saturate(steps, 1.5), f"{steps} reasons, examples or steps"
