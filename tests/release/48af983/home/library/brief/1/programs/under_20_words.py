"""Under 20 words"""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import Count, under

REQUIRED = Count('words', under(20))


def judge(case: Case) -> Verdict:
    met, reason = REQUIRED.check(case.response, case.vars)
    if met is None:
        return None
    return (1.0 if met else 0.0), reason
