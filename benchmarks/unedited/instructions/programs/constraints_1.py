"""The share of the prompt's checkable constraints that the response meets."""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import find_constraints


def judge(case: Case) -> Verdict:
    if not case.response.strip():
        return 0.0, "empty response"
    checks = [(rule, rule.check(case.response, case.vars)) for rule in find_constraints(case.prompt)]
    if not checks:
        return None
    # A response too slight to be checked has not shown that it meets the constraint.
    missed = [f"{rule.describe()}: {check.reason}" for rule, check in checks if not check.met]
    met = len(checks) - len(missed)
    return met / len(checks), f"meets {met} of {len(checks)}; missed: {missed[:3]}"
