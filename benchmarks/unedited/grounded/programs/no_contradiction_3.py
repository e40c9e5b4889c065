"""Finds words the source only denies but the answer asserts, the reverse, and swapped opposites."""

from judgec.kit import STOPWORDS, Case, Verdict, closest_sentence, saturate, stem

NEGATORS = frozenset("not no never nobody none nothing neither nor cannot without".split())
OPPOSITES = tuple(tuple(stem(word) for word in pair.split("/")) for pair in """increase/decrease rise/fall rose/fell
higher/lower open/closed allowed/prohibited allowed/banned accepted/rejected approved/rejected won/lost safe/unsafe
required/optional include/exclude possible/impossible available/unavailable legal/illegal succeeded/failed""".split())


def stances(sentence):
    """The stems that a sentence asserts, and those that closely follow a negation."""
    asserted, denied = set(), set()
    for clause in sentence.lowered.replace(" but ", ",").replace(";", ",").split(","):
        reach = 0
        for word in (token.strip(".!?:\"()") for token in clause.split()):
            if word in NEGATORS or word.endswith("n't"):
                reach = 2
            elif word not in STOPWORDS and word != "one":
                (denied if reach > 0 else asserted).add(stem(word))
                reach -= 1
    return asserted - denied, denied - asserted


def judge(case: Case) -> Verdict:
    text, source, faults = case.response.core, case.source, set()
    if not text.words:
        return 0.0, "empty response"
    if not source or not text.is_english:
        return None
    for claim in text.sentences:
        match = closest_sentence(claim, source)
        if match and not claim.endswith("?") and len(claim.keywords & match.keywords) >= 2:
            (yes, no), (source_yes, source_no) = stances(claim), stances(match)
            faults |= (set() if no & source_no else (yes & source_no) | (no & source_yes))
            faults |= {a for pair in OPPOSITES for a, b in (pair, pair[::-1]) if a in yes - source_yes and b in source_yes - yes}
    substance = saturate(len((case.answer if case.context else text).specifics & source.keywords), 2)
    return 0.35 ** len(faults) * (0.3 + 0.7 * substance), f"opposite in the source: {sorted(faults)[:5]}"
