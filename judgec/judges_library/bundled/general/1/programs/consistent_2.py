"""Each sentence agrees in polarity, figures and direction with the earlier sentence most like it."""

from collections import Counter

from judgec.kit import Case, Phrases, Verdict, is_negated, overlap, ramp, saturate

UP = Phrases("more", "faster", "higher", "larger", "bigger", "better", "longer", "older", "increases", "rises", "safe", "true")
DOWN = Phrases("less", "slower", "lower", "smaller", "worse", "shorter", "younger", "decreases", "falls", "unsafe", "false")
CONDITION = Phrases("if", "unless", "except", "when", "otherwise", "whereas")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.response.core.sentences if not s.endswith("?")]
    terms = [{t for t in s.keywords if not t[0].isdigit()} for s in sentences]
    index, worst, reason = {}, 0.0, "similar sentences agree"
    for at, s in enumerate(sentences):
        votes = Counter(other for term in sorted(terms[at]) for other in index.get(term, [])[-8:])
        for other, shared in votes.most_common(2):
            old = sentences[other]
            flipped = (UP.count(s) - DOWN.count(s)) * (UP.count(old) - DOWN.count(old)) < 0
            changed = bool(s.numbers and old.numbers and not s.numbers & old.numbers)
            if shared >= 2 and ((is_negated(s) != is_negated(old)) != flipped or changed):
                risk = ramp(overlap(terms[at], terms[other]), 0.4, 0.9)
                risk *= 0.4 if CONDITION.found(s) != CONDITION.found(old) else 1.0
                if risk > worst:
                    worst, reason = risk, f"{old[:70]!r} may conflict with {s[:70]!r}"
        for term in terms[at]:
            index.setdefault(term, []).append(at)
    # Only the opening and sentences on the prompt's subject count as substance.
    said = {t for at, s in enumerate(case.answer.sentences) if not at or s.specifics & case.prompt.specifics for t in s.specifics}
    return (1 - 0.9 * worst) * (0.7 + 0.3 * saturate(len(said), 2)), reason
