"""No clause is made mostly of content words that one earlier clause already used."""

import re
from collections import Counter

from judgec.kit import STOPWORDS, Case, Verdict, ramp, stem

BREAK = re.compile(r";|, (?:and|but|so|while|which|meaning) ")
WORD = re.compile(r"\w+(?:['.-]\w+)*")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    clauses = [clause for s in case.response.plain.sentences for clause in BREAK.split(s.lowered)]
    homes, repeats = {}, []
    for position, clause in enumerate(clauses):
        terms = {stem(w.removesuffix("'s")) for w in WORD.findall(clause) if w not in STOPWORDS}
        earlier = Counter(place for term in terms for place in homes.get(term, ())[-20:])
        shared = max(earlier.values(), default=0)
        if shared >= 2:
            repeats.append((ramp(shared / len(terms), 0.15, 0.9), clause))
        for term in terms:
            homes.setdefault(term, []).append(position)
    score = 1.0
    for amount, _ in repeats:
        score *= 1 - 0.85 * amount
    if score == 1.0:
        return 1.0, "no clause restates an earlier one"
    return score, f"restates an earlier clause: {max(repeats)[1][:100]!r}"
