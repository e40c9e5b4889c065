"""Few content words come twice."""

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    summary = case.response.core
    if not summary.stems:
        return 0.0, "no content"
    if not summary.is_english:
        return None
    repeats = len(summary.stems) - len(summary.keywords)
    return ramp(repeats / len(summary.stems), 0.45, 0), f"{repeats} of {len(summary.stems)} content words are repeats"
