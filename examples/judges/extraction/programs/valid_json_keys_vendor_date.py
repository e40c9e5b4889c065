"""Must be valid JSON with the keys "vendor", "date" and "total"."""

from judgec.kit import Case, Verdict
from judgec.kit.constraints import Json

REQUIRED = Json(keys=('vendor', 'date', 'total'))


def judge(case: Case) -> Verdict:
    met, reason = REQUIRED.check(case.response, case.vars)
    if met is None:
        return None
    return (1.0 if met else 0.0), reason
