"""The share of constraints met, with a little credit for a rule that most sentences keep."""

from judgec.kit import Case, Verdict, requests_in
from judgec.kit.constraints import AllOf, Avoids, LetterCase, find_constraints, parse_constraints


def flatten(rules):
    return [part for rule in rules for part in (flatten(rule.constraints) if isinstance(rule, AllOf) else (rule,))]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    found = list(find_constraints(case.prompt))
    for request in requests_in(case.prompt)[:20]:
        found.extend(parse_constraints(request))
    rules = {rule.describe(): rule for rule in flatten(found)}
    if not rules:
        return None
    sentences = list(dict.fromkeys(case.response.sentences))[:60]
    credit, missed = 0.0, []
    for description, rule in rules.items():
        check = rule.check(case.response, case.vars)
        if check.met:
            credit += 1
            continue
        missed.append(f"{description}: {check.reason}")
        if check.met is None:
            credit += 0.5
        elif isinstance(rule, (Avoids, LetterCase)) and sentences:
            broken = sum(rule.check(sentence, case.vars).met is False for sentence in sentences)
            credit += 0.3 / max(1, broken)
    return credit / len(rules), f"meets {len(rules) - len(missed)} of {len(rules)}; missed: {missed[:3]}"
