"""No statement comes back negated, reversed or with another figure."""

from judgec.kit import Case, Verdict, contradictions


def judge(case: Case) -> Verdict:
    if not case.response.is_english:
        return None
    if case.response.is_blank:
        return 0.0, "empty"
    clashes = contradictions(case.response.core)
    return (0.2, f"{clashes[0][0]!r} against {clashes[0][1]!r}") if clashes else 1.0
