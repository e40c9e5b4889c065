"""Is at most a third as long as the source."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    summary, source = case.response, case.source
    if not summary.words:
        return 0.0, "empty"
    if not source.words:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    return ramp(summary.word_count / source.word_count, 1, 1 / 3), f"{summary.word_count} words for {source.word_count}"
