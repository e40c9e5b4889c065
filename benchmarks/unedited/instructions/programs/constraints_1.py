"""The share of the prompt's decidable constraints that the response meets."""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import find_constraints


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    constraints = find_constraints(case.prompt)
    if not constraints:
        return None
    checks = [constraint.check(case.response, case.vars) for constraint in constraints]
    decided = [check for check in checks if check.met is not None]
    if not decided:
        return 0.5, f"too little to tell: {checks[0].reason}"
    missed = [check.reason for check in decided if not check.met]
    met = len(decided) - len(missed)
    return met / len(decided), f"meets {met} of {len(decided)} constraints; missed: {missed[:3]}"
