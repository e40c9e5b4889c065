"""Meets every checkable constraint that the prompt states."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable, why_not_english
from judgec.kit.constraints import find_constraints


def judge(case: Case) -> Verdict:
    constraints = find_constraints(case.prompt)
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not constraints:
        why = why_not_english(case.prompt, "prompt")
        return cannot_tell(why) if why else not_applicable("the prompt states no constraint that code can check")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    for constraint in constraints:
        check = constraint.check(case.response)
        if check.met is False:
            return 0.0, f"{constraint.describe()}: {check.reason}"
    return 1.0
