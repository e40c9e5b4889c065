"""Neighbouring terms of a claim were neighbours in the context too, not spliced from distant parts or redefined."""

import re

from judgec.kit import Case, Text, Verdict, cannot_tell, ramp, saturate, stem, why_not_english

SPACED = re.compile(r" ?['’] ?(?=(?:s|t|m|d|re|ve|ll)\b)")
BREAK = re.compile(r"(?<=[.!?;])\s+|\sbut\s")
FRAME = re.compile(r"^.*?\bi(?:'m|'ve| am| do)? (?:know|think|believe|heard|sure)\b")
PERSONAL = re.compile(r"\b(?:i|me|mine|we)\b|^\W*(?:never|not sure)\b")
DEFINES = re.compile(r"\b(?:which (?:is|are|was)|also known as|called|named after)\b")
LIGHT = frozenset(stem(word) for word in "yes yeah oh well sure lot really great good come make made get like know people".split())


def judge(case: Case) -> Verdict:
    if not case.context:
        return cannot_tell("the row has no context")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    places = {}
    for index, term in enumerate(Text(case.context.lowered.replace("-", " ")).stems):
        places.setdefault(term[:5], []).append(index)
    cost, notes, borrowed = 0.0, [], set()
    for part in BREAK.split(SPACED.sub("'", case.response.core.lowered).replace("-", " ")):
        clause = Text(FRAME.sub("", part))
        terms = [term[:5] for term in clause.stems if term not in LIGHT and len(term) > 1]
        borrowed.update(term for term in terms if term in places)
        if PERSONAL.search(clause) or clause.strip().endswith("?"):
            continue
        added = [link for link in DEFINES.findall(clause) if link not in case.context.lowered]
        cost += 0.6 * len(added)
        notes += added
        started = False
        for a, b in zip(terms, terms[1:]):
            started = started or a in places
            if a == b:
                fault = 1.2
            elif a in places and b in places:
                fault = min(0.7 * ramp(j - i, 3, 12) if j > i else 0.25 + 0.45 * ramp(i - j, 2, 8)
                            for i in places[a][:8] for j in places[b][:8])
            elif b not in places:
                fault = 0.8 if started else 0.2
            else:
                fault = 0.3 if started else 0.0
            cost += fault
            if fault >= 0.5:
                notes.append(f"{a}+{b}")
    grounded = 0.25 + 0.75 * saturate(len(borrowed), 0.4)
    return grounded * (1 - saturate(cost, 1.5)), f"links that the context does not make: {notes[:5]}"
