"""The share of the prompt's checkable constraints that the response meets."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable, why_not_english
from judgec.kit.constraints import read_instructions


def judge(case: Case) -> Verdict:
    constraints = read_instructions(case.prompt).constraints
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not constraints:
        why = why_not_english(case.prompt, "prompt")
        return cannot_tell(why) if why else not_applicable("the prompt states no constraint that code can check")
    if not case.response.strip():
        return 0.0, "empty"
    checks = [(constraint, constraint.check(case.response)) for constraint in constraints]
    decided = [check.met for _, check in checks if check.met is not None]
    if not decided:
        return cannot_tell(f"no constraint could be checked: {checks[0][1].reason}")
    missed = [f"{constraint.describe()}: {check.reason}" for constraint, check in checks if check.met is False]
    return sum(decided) / len(decided), f"meets {sum(decided)} of {len(decided)}; missed: {missed[:3]}"
