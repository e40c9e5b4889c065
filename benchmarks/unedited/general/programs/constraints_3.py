"""Estimates how much of the response could be kept if it were edited to meet the prompt's constraints."""

from judgec.kit import Case, Verdict, saturate
from judgec.kit.constraints import Avoids, Contains, ContainsAny, Count, EndsWith, Json, LetterCase, StartsWith, find_constraints

SMALL_EDIT = (Contains, ContainsAny, EndsWith, StartsWith)


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    sentences = response.sentences or (response,)
    effort, notes = 0.0, []
    for constraint in find_constraints(case.prompt):
        check = constraint.check(response, case.vars)
        if check.met is not False:
            continue
        cost = 1.0
        if isinstance(constraint, (Avoids, LetterCase)):
            # Only the offending sentences need rewriting.
            cost = sum(constraint.check(s, case.vars).met is False for s in sentences) / len(sentences) / 2
        elif isinstance(constraint, SMALL_EDIT):
            cost = 0.1
        elif isinstance(constraint, Json):
            cost = 0.2 if "{" in response and "}" in response else 1.0
        elif isinstance(constraint, Count) and constraint.unit in ("words", "sentences", "characters"):
            # Would cutting the end off be enough, and how much would go?
            pieces = response.split()
            fits = [tenth for tenth in range(1, 10) if constraint.check(" ".join(pieces[:max(1, len(pieces) * tenth // 10)]), case.vars).met]
            cost = 1 - max(fits) / 10 if fits else 0.8
        effort += 0.2 + cost
        notes.append(f"{check.reason} (about {cost:.0%} to redo)")
    return 1 - saturate(effort, 0.3), "; ".join(notes[:3]) or "no edit is needed"
