"""Clauses that open on the same subject and predicate keep to one position, and a yes or no is not reversed."""

import re

from judgec.kit import Case, Text, Verdict, is_negated, saturate

CLAUSE = re.compile(r";|, (?:and|so)\b|,? \b(?:but|yet|although|though|however|whereas)\b|\b(?:remember|note) that\b")
VERDICT = re.compile(r"^(yes|no)[,.!]|\banswer is (yes|no)\b")
COMPARISON = re.compile(r"\b(faster|higher|larger|better|older|more|longer)\b|\b(slower|lower|smaller|worse|younger|less|shorter)\b")
PREFIX = re.compile(r"^(?:un|im|in|il|ir|non-?|dis)(?=[a-z]{4})")
NEUTRAL = frozenset("not never always cannot can't don't doesn't isn't aren't won't everyone everybody anyone all".split())


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.core
    bases = {word: PREFIX.sub("", word) for word in text.vocabulary if PREFIX.match(word) and PREFIX.sub("", word) in text.vocabulary}
    positions, verdicts, clashes = {}, set(), []
    for sentence in [s for s in text.sentences if not s.endswith("?")]:
        verdicts |= {a or b for a, b in VERDICT.findall(sentence.lowered)}
        for clause in [Text(piece.strip()) for piece in CLAUSE.split(VERDICT.sub("", sentence.lowered))]:
            bare = Text(" ".join(bases.get(w, w) for w in clause.words if w not in NEUTRAL and not COMPARISON.fullmatch(w)))
            subject = tuple(term for term in bare.stems if not term[0].isdigit())[:5]
            if len(subject) < 2:
                continue
            negative = (is_negated(clause) + sum(word in bases for word in clause.words)) % 2
            stance = (negative, tuple(bool(up) for up, _ in COMPARISON.findall(clause)))
            before, old = positions.setdefault(subject, (stance, clause))
            turned = (before[0] != stance[0]) != bool(before[1] and stance[1] and before[1] != stance[1])
            if turned or (old.numbers and clause.numbers and not old.numbers & clause.numbers):
                clashes.append(f"{old[:60]!r} against {clause[:60]!r}")
    if len(verdicts) > 1 and len(case.prompt.questions) == 1:
        clashes.append("answers both 'yes' and 'no'")
    base = 0.85 + 0.15 * saturate(len(case.answer.specifics), 3)
    return base * 0.35 ** len(clashes), "; ".join(clashes[:2]) or f"{len(positions)} consistent claims"
