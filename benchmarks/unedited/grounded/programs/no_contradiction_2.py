"""Pairs of content words keep the polarity that the source gives them."""

import re

from judgec.kit import Case, Phrases, Text, Verdict, is_negated, saturate

BREAK = re.compile(r"[,;] | but | although ")
NONE = Phrases("no", "nobody", "none", "nothing", "neither", "cannot")
DOWN = Phrases("decrease decreased decreases fell falls declined dropped shrank".split())


def facts(text):
    """Nearby content words, each pair marked by whether its clause denies or reverses it."""
    found = set()
    for clause in (Text(part) for s in text.sentences if not s.endswith("?") for part in BREAK.split(s)):
        negative = (is_negated(clause) or NONE.count(clause) > 0) != (DOWN.count(clause) > 0)
        for gap in (1, 2, 3):
            found.update((tuple(sorted(pair)), negative) for pair in zip(clause.stems, clause.stems[gap:]))
    return found


def judge(case: Case) -> Verdict:
    text, source = case.response.core, case.source
    if not text.words:
        return 0.0, "empty response"
    if not source or not text.is_english:
        return None
    known = facts(source)
    flipped = sorted(pair for pair, negative in facts(text) - known if (pair, not negative) in known)
    agreed = facts(case.answer if case.context else text) & known
    score = (1 - saturate(len(flipped), 0.8)) * (0.4 + 0.6 * saturate(len(agreed), 3))
    return score, f"{len(agreed)} pairings agree; opposite in the source: {flipped[:4]}"
