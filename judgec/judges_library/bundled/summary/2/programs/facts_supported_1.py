"""Each name or number that the source lacks halves the score."""

from judgec.kit import Case, Verdict, cannot_tell, stem, why_not_english


def judge(case: Case) -> Verdict:
    summary, source = case.response.plain, case.source
    if not summary.words:
        return 0.0, "empty"
    if not source:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    names = [name for name in sorted(summary.names) if name not in source.lowered and stem(name) not in source.keywords]
    numbers = sorted(summary.numbers - source.numbers - {1.0})
    return 0.5 ** min(len(names) + len(numbers), 20), f"not in the source: {[*names, *numbers][:6]}"
