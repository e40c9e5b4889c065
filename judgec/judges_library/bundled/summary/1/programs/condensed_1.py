"""Is at most a third as long as the source."""

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    summary, source = case.response, case.source
    if not summary.words:
        return 0.0, "empty"
    if not source.words or not summary.is_english:
        return None
    return ramp(summary.word_count / source.word_count, 1, 1 / 3), f"{summary.word_count} words for {source.word_count}"
