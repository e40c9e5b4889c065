"""The share of the prompt's checkable constraints that the response meets."""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import find_constraints


def judge(case: Case) -> Verdict:
    constraints = find_constraints(case.prompt)
    if not constraints:
        return None
    if not case.response.strip():
        return 0.0, "empty"
    checks = [(constraint, constraint.check(case.response)) for constraint in constraints]
    decided = [check.met for _, check in checks if check.met is not None]
    if not decided:
        return None
    missed = [f"{constraint.describe()}: {check.reason}" for constraint, check in checks if check.met is False]
    return sum(decided) / len(decided), f"meets {sum(decided)} of {len(decided)}; missed: {missed[:3]}"
