"""The length in characters is within a budget that grows slowly as the source gets longer."""

from judgec.kit import Case, Verdict, ramp, saturate


def judge(case: Case) -> Verdict:
    text, source = case.response, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source.words:
        return None
    size, full = len(" ".join(text.split())), len(" ".join(source.split()))
    budget = min(0.5 * full, 10 * full ** 0.5)
    brevity = 1 / (1 + (size / budget) ** 2) * ramp(size / full, 1.2, 0.6)
    substance = saturate(len(text.core.specifics & source.keywords), 0.7) * ramp(text.word_count, 1, 7)
    return brevity * substance, f"{size} characters; the source has {full} and the budget is {budget:.0f}"
