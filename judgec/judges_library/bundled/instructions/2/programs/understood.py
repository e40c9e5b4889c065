"""Whether the prompt asks more of the response's form than could be read or checked."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable
from judgec.kit.constraints import read_instructions


def judge(case: Case) -> Verdict:
    constraints, unread = read_instructions(case.prompt)
    if unread:
        return cannot_tell(f"this instruction could not be read: {unread[0][:200]!r}")
    for constraint in constraints:
        met, reason = constraint.check(case.response)
        if met is None:
            return cannot_tell(f"could not check that it {constraint.describe()}: {reason}")
    return not_applicable("no instruction on form is left unchecked")
