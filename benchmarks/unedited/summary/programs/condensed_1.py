"""The summary has a small share of the source's words, while still saying something from it."""

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    text, source = case.response, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source.words:
        return None
    ratio = text.word_count / source.word_count
    substance = ramp(len(text.core.specifics & source.keywords), 0, 4)
    return ramp(ratio, 1.0, 0.0) * substance, f"{text.word_count} words against {source.word_count} ({ratio:.0%})"
