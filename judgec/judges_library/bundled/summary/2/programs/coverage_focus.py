"""Is about what the reference is about, or what the source opens with."""

from judgec.kit import Case, Verdict, cannot_tell, overlap, ramp, why_not_english


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty"
    if not source:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    gists = (case.reference.specifics, frozenset(source.stems[:30]) & source.specifics)
    # The nearer of the two counts, so that leaving the reference out never pays.
    gist = max(gists, key=lambda each: overlap(summary.specifics, each))
    return ramp(overlap(summary.specifics, gist), 0, 0.9), f"misses {sorted(gist - summary.keywords)[:6]}"
