"""No statement comes back negated, reversed or with another figure."""

from judgec.kit import Case, Verdict, cannot_tell, contradictions, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    clashes = contradictions(case.response.core) if case.gist.restates else ()
    return (0.2, f"{clashes[0][0]!r} against {clashes[0][1]!r}") if clashes else 1.0
