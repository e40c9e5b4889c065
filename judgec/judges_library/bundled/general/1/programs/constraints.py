"""Meets every checkable constraint that the prompt states."""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import find_constraints


def judge(case: Case) -> Verdict:
    constraints = find_constraints(case.prompt)
    if not constraints or not case.response.is_english:
        return None
    if case.response.is_blank:
        return 0.0, "empty"
    for constraint in constraints:
        check = constraint.check(case.response)
        if check.met is False:
            return 0.0, f"{constraint.describe()}: {check.reason}"
    return 1.0
