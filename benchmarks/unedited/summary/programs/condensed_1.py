"""The response uses a small share of the source's word count."""

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank:
        return None
    used, original = case.response.word_count, case.source.word_count
    return ramp(used / max(1, original), 0.95, 0.02), f"{used} words against the source's {original}"
