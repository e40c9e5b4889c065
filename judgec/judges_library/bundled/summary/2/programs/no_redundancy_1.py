"""Each sentence brings content that no earlier one gave."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, share, why_not_english


def judge(case: Case) -> Verdict:
    summary = case.response.core
    if not summary.sentences:
        return 0.0, "empty"
    if why := why_not_english(summary):
        return cannot_tell(why)
    seen, stale = set(), []
    for sentence in summary.sentences:
        stale.append((share(sentence.specifics, seen) if sentence.specifics else 0.5, sentence))
        seen |= sentence.specifics
    worst, sentence = max(stale)
    score = ramp(worst, 1.1, 0.2) * (1 - summary.repetition)
    return score, f"{worst:.0%} was said before in {sentence[:120]!r}"
