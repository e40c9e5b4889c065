"""Sentences that open on the same subject and largely overlap do not differ by a negation, an opposite or a figure."""

from judgec.kit import Case, Phrases, Text, Verdict, is_negated, overlap, ramp

CONDITION = Phrases("if", "when", "unless", "suppose", "some", "sometimes", "myth", "only", "not always", "not all")
PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-")
OPPOSITES = tuple(tuple(pair.split(":")) for pair in "faster:slower fast:slow increases:decreases increase:decrease increases:reduces raises:lowers higher:lower better:worse good:bad larger:smaller bigger:smaller longer:shorter hotter:colder older:younger true:false open:closed safe:dangerous cheap:expensive more:less before:after stronger:weaker".split())


def conflict(first: Text, second: Text) -> float:
    left, right = first.vocabulary - second.vocabulary, second.vocabulary - first.vocabulary
    opposed = any((a in left and b in right) or (b in left and a in right) for a, b in OPPOSITES)
    opposed = opposed or any(p + w in other for one, other in ((left, right), (right, left)) for w in one if len(w) > 3 for p in PREFIXES)
    negated = is_negated(Text(first.split(", ")[0].split(" and ")[0])) != is_negated(Text(second.split(", ")[0].split(" and ")[0]))
    differing = min(len(first.keywords - second.keywords), len(second.keywords - first.keywords))
    if first.numbers and second.numbers and not first.numbers & second.numbers:
        return 0.8 if differing <= 1 and not negated and len(first.keywords & second.keywords) >= 3 else 0.0
    if opposed == negated or differing > opposed:
        return 0.0
    return 0.85 * ramp(overlap(first.keywords, second.keywords), 0.25, 0.7)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    subjects, score, worst = {}, 1.0, (0.0, "")
    for sentence in case.response.core.sentences:
        claim = Text(sentence.split(", ", 1)[-1]) if sentence.words[:1] in (("yes",), ("no",), ("however",), ("actually",)) else sentence
        stems = [s for s in claim.stems if not s.startswith(("alway", "never"))]
        if len(stems) < 2 or claim.endswith(("?", ":")) or CONDITION.found(claim):
            continue
        for earlier in subjects.setdefault(stems[0], [])[-6:]:
            risk = conflict(earlier, claim)
            score, worst = score * (1 - risk), max(worst, (risk, f"{earlier[:60]!r} but {claim[:60]!r}"))
        subjects[stems[0]].append(claim)
    return score, worst[1] if worst[0] else "statements on each subject agree"
