"""The share of constraints met, where a missed one earns credit for how much of the text obeys it."""

from judgec.kit import Case, Verdict, saturate
from judgec.kit.constraints import Avoids, Count, LetterCase, find_constraints


def nearness(rule, case):
    """How little would have to change for a missed constraint to be met, from 0 to 1."""
    text = case.response
    tokens = text.split(" ")
    if isinstance(rule, (Avoids, LetterCase)):
        step = max(1, len(tokens) // 20)
        pieces = [" ".join(tokens[start:start + step]) for start in range(0, len(tokens), step)]
        return sum(rule.check(piece, case.vars).met is not False for piece in pieces) / len(pieces)
    if isinstance(rule, Count):
        for tenths in range(9, 0, -1):
            shorter = text[:len(text) * tenths // 10]
            longer = text + "\n\n" + text[:len(text) * (10 - tenths) // tenths]
            if rule.check(shorter, case.vars).met or (tenths >= 5 and rule.check(longer, case.vars).met):
                return tenths / 10
    return 0.0


def judge(case: Case) -> Verdict:
    if not case.response.strip():
        return 0.0, "empty response"
    checks = [(rule, rule.check(case.response, case.vars)) for rule in find_constraints(case.prompt)]
    if not checks:
        return None
    missed = [(0.5 * nearness(rule, case) ** 2, check.reason) for rule, check in checks if not check.met]
    credit = (len(checks) - len(missed) + sum(value for value, _ in missed)) / len(checks)
    # Obeying by saying nothing is worth less than obeying while answering.
    said = len(case.answer.specifics) + sum(len(set(block.code.split())) for block in case.response.code_blocks)
    score = credit * (0.7 + 0.3 * saturate(said, 4))
    return score, f"meets {len(checks) - len(missed)} of {len(checks)}; missed: {[why for _, why in sorted(missed)[:3]]}"
