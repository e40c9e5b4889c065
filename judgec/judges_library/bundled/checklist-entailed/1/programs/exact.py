"""An item that the grammar of constraints understands in full."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable
from judgec.kit.constraints import AllOf, parse_constraints


def judge(case: Case) -> Verdict:
    if "constraint" not in case.vars:
        return not_applicable("the item is of another kind")
    met, reason = AllOf(parse_constraints(case.vars["constraint"])).check(case.response, case.vars.get("row"))
    if met is None:
        return cannot_tell(reason)
    return (1.0 if met else 0.0), reason
