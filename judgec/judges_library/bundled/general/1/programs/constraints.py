"""The response meets every checkable constraint that the prompt puts on it."""

import re

from judgec.kit import Case, Verdict, requests_in
from judgec.kit.constraints import Count, about, at_least, at_most, exactly, find_constraints, over, under

RELATIONS = (("at least", at_least), ("no fewer than", at_least), ("no less than", at_least), ("a minimum of", at_least),
             ("at most", at_most), ("no more than", at_most), ("a maximum of", at_most), ("up to", at_most),
             ("more than", over), ("over", over), ("fewer than", under), ("less than", under), ("under", under),
             ("exactly", exactly), ("about", about), ("around", about))
LENGTH = re.compile(r"\b(?:in|using) (" + "|".join(name for name, _ in RELATIONS) + r") (\d{1,5}) (word|sentence|paragraph|line|character)s?\b")
QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”')
NOT_OVERALL = frozenset(("each", "per", "every", "if", "unless", "not", "don't", "never"))


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.is_english:
        return None
    constraints = list(find_constraints(case.prompt))
    # The kit can miss a length that trails a request with a clause of its own.
    asks = requests_in(case.prompt)
    if len(asks) == 1 and not NOT_OVERALL & asks[0].vocabulary:
        lengths = LENGTH.findall(QUOTED.sub("", asks[0].lowered))
        if len(lengths) == 1:
            relation, number, unit = lengths[0]
            constraints.append(Count(unit + "s", dict(RELATIONS)[relation](int(number))))
    checks = {constraint.describe(): constraint.check(case.response, case.vars) for constraint in constraints}
    failed = [f"{name}: {check.reason}" for name, check in checks.items() if check.met is False]
    if failed:
        return 0.0, "not met: " + "; ".join(failed[:3])
    met = [name for name, check in checks.items() if check.met]
    return 1.0, "met: " + "; ".join(met[:3]) if met else "no constraint that can be checked"
