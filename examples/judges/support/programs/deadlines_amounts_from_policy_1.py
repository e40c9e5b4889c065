"""Every duration, price and percentage in the reply matches one in the policy, in both value and unit."""

import math

from judgec.kit import Case, Quantity, Verdict

UNITS = frozenset(("s", "month", "%", "usd", "eur", "gbp"))


def appears(claim: Quantity, known: tuple[Quantity, ...]) -> bool:
    return any(q.unit == claim.unit and math.isclose(q.value, claim.value, rel_tol=1e-6) for q in known)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank:
        return None
    policy = case.context.quantities
    bare = {q.value for q in policy if not q.unit}
    wrong = set()
    for claim in case.response.quantities:
        if claim.unit not in UNITS or appears(claim, policy):
            continue
        # "5 business days" may be read without its unit.
        if claim.unit == "s" and claim.value / 86400 in bare:
            continue
        # The customer's own figures may be repeated back, but are weaker evidence.
        wrong.add((f"{claim.value:g} {claim.unit}", 0.25 if appears(claim, case.prompt.quantities) else 1.5))
    if not wrong:
        return 1.0, "no deadline or amount departs from the policy"
    return 1 / (1 + sum(cost for _, cost in wrong)), f"not in the policy: {sorted(name for name, _ in wrong)[:5]}"
