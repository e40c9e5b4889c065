"""Few content words come twice."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    summary = case.response.core
    if not summary.stems:
        return 0.0, "no content"
    if why := why_not_english(summary):
        return cannot_tell(why)
    repeats = len(summary.stems) - len(summary.keywords)
    return ramp(repeats / len(summary.stems), 0.45, 0), f"{repeats} of {len(summary.stems)} content words are repeats"
