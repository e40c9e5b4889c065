"""Every request is paired to a clause of its own that is on its subject and adds information."""

import re

from judgec.kit import Case, Text, Verdict, ramp, requests_in, saturate, share

JOIN = re.compile(r",? and (?=(?:who|what|when|where|why|how|which|explain|describe|give|list|tell)\b)")
CLAUSE = re.compile(r";\s|,? (?:and|while|whereas|but) ")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    asks = [Text(p) for request in requests_in(case.prompt) or (case.prompt,) for p in JOIN.split(request)]
    asks = [ask for ask in asks if ask.keywords][:10]
    if not asks:
        return None
    units = [Text(c) for sentence in case.answer.sentences for c in CLAUSE.split(sentence)]
    units += [Text(block.code) for block in case.response.code_blocks]
    used, marks = set(), []
    for ask in asks:
        best, chosen = 0.0, -1
        for index, unit in enumerate(units):
            nearby = unit.keywords | (units[index + 1].keywords if index + 1 < len(units) else frozenset())
            tie = 0.8 * share(ask.keywords, unit.keywords) + 0.2 * share(ask.keywords, nearby)
            new = len(unit.specifics - case.prompt.keywords) + len(unit.numbers - case.prompt.numbers)
            fit = (0.15 + 0.85 * ramp(tie, 0, 0.6)) * (0.1 + 0.9 * saturate(new, 0.4))
            fit *= (0.6 if tie else 0.0) if index in used else 1.0
            if fit > best:
                best, chosen = fit, index
        used.add(chosen)
        marks.append((best, str(ask)))
    low, weakest = min(marks)
    return 0.7 * sum(mark for mark, _ in marks) / len(marks) + 0.3 * low, f"weakest answer ({low:.2f}) is to {weakest[:70]!r}"
