"""No clause comes back, whole or within another, negated, with another figure or with an opposite word."""

import re

from judgec.kit import Case, Text, Verdict, is_negated, saturate

PAIRS = ("slower faster", "lower higher", "smaller larger", "worse better", "younger older", "less more", "false true",
         "decreases increases", "decrease increase", "cold hot", "shorter longer", "earlier later")
OPPOSITES = tuple(tuple(pair.split()) for pair in PAIRS)
CLAUSE = re.compile(r";|, (?:and|so|but|yet|though|whereas) |^(?:yes|no), ")
PREFIX = re.compile(r"^(?:un|im|in|il|ir|non-?|dis)(?=[a-z]{4})")
NEUTRAL = frozenset("not no never always cannot can't don't doesn't isn't aren't won't".split())
LIMITS = frozenset("if unless when except some until without".split())


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    text = case.response.core
    flips = {word: PREFIX.sub("", word) for word in text.vocabulary if PREFIX.match(word) and PREFIX.sub("", word) in text.vocabulary}
    flips.update(OPPOSITES)
    index, clashes = {}, []
    for clause in [Text(piece) for s in text.sentences if not s.endswith("?") for piece in CLAUSE.split(s.lowered)]:
        side = (is_negated(clause) + sum(word in flips for word in clause.words)) % 2
        terms = Text(" ".join(flips.get(w, w) for w in clause.words if w not in NEUTRAL and not w[0].isdigit())).stems
        if len(set(terms)) < 2 or LIMITS & clause.vocabulary:
            continue
        for old_terms, old_side, old in [entry for pair in sorted(set(zip(terms, terms[1:]))) for entry in index.get(pair, [])[-3:]]:
            short, long = sorted((terms, old_terms), key=len)
            same = len(long) - len(short) <= min(2, len(short) - 1) and f" {' '.join(short)} " in f" {' '.join(long)} "
            if same and (side != old_side or (clause.numbers and old.numbers and not clause.numbers & old.numbers)):
                clashes.append(f"{old[:70]!r} against {clause[:70]!r}")
        for pair in zip(terms, terms[1:]):
            index.setdefault(pair, []).append((terms, side, clause))
    base = 0.85 + 0.15 * saturate(len(case.answer.specifics), 3)
    return base * 0.3 ** len(set(clashes)), clashes[0] if clashes else "no statement is reversed"
