"""The share of the prompt's checkable constraints that the response meets, any miss costing heavily."""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import find_constraints


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    checks = [constraint.check(case.response, case.vars) for constraint in find_constraints(case.prompt)]
    decided = [check for check in checks if check.met is not None]
    if not decided:
        return 1.0, "the prompt sets no checkable constraint"
    missed = [check.reason for check in decided if not check.met]
    if not missed:
        return 1.0, f"meets all {len(decided)} constraints"
    return 0.7 * (1 - len(missed) / len(decided)), f"misses {len(missed)} of {len(decided)}: {missed[:3]}"
