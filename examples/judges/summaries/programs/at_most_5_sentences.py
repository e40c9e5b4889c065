"""At most 5 sentences"""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import Count, at_most

REQUIRED = Count('sentences', at_most(5))


def judge(case: Case) -> Verdict:
    met, reason = REQUIRED.check(case.response, case.vars)
    if met is None:
        return None
    return (1.0 if met else 0.0), reason
