"""The nearer two statements come to saying one thing in opposite senses, the lower the score, on a sliding scale."""

from judgec.kit import Case, Phrases, Text, Verdict, is_negated, ramp

CONDITION = Phrases("if", "unless", "when", "some", "sometimes", "myth", "not always", "not only")
DOWN = frozenset("slower slow decreases decrease reduces lowers lower worse bad smaller shorter colder false closed dangerous unsafe weaker less fewer impossible illegal incorrect immutable unhealthy".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    index, worst = {}, (0.0, "")
    for sentence in case.response.core.sentences:
        if sentence.endswith(("?", ":")) or CONDITION.found(sentence):
            continue
        body = sentence.split(", ", 1)[-1] if sentence.words[:1] in (("yes",), ("no",), ("however",), ("actually",)) else sentence
        claim = Text(body.split(", ")[0].split(" and ")[0])
        sense = is_negated(claim) != bool(claim.vocabulary & DOWN)
        # Only statements filed under one of the same leading terms are compared.
        for term in dict.fromkeys(claim.stems[:2]):
            for earlier, earlier_sense in index.setdefault(term, [])[-4:]:
                shared = len(claim.keywords & earlier.keywords)
                refigured = claim.numbers and earlier.numbers and not claim.numbers & earlier.numbers
                if shared >= 2 and (sense != earlier_sense or refigured):
                    likeness = shared / len(claim.keywords | earlier.keywords)
                    same_subject = 1.0 if claim.stems[0] == earlier.stems[0] else 0.35
                    worst = max(worst, (ramp(likeness, 0.15, 0.9) * same_subject, f"{earlier[:60]!r} against {claim[:60]!r}"))
            index[term].append((claim, sense))
    return 1 - worst[0], worst[1] if worst[0] else "no two statements pull in opposite directions"
