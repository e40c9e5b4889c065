"""The least supported sentence still draws its terms, figures and polarity from the passages."""

from judgec.kit import Case, Phrases, Verdict, closest_sentence, is_negated, ramp, share, stem

META = frozenset(stem(w) for w in ("yes", "passage", "passages", "according", "source", "context", "states", "says"))
DECLINES = Phrases("do not say", "does not say", "don't say", "doesn't say", "do not mention", "does not mention",
                   "do not specify", "does not specify", "no information", "not stated", "not mentioned")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank or not case.response.is_english:
        return None
    passages = case.context.core
    rated = []
    for claim in case.response.core.sentences:
        terms = claim.specifics - META
        if not terms or (DECLINES.count(claim) and len(terms - case.prompt.keywords - passages.keywords) <= 3):
            continue
        support = ramp(share(terms, passages.keywords), 0.15, 1.0)
        if claim.numbers - passages.numbers:
            support *= 0.25
        nearest = closest_sentence(claim, passages)
        if nearest and share(terms, nearest.keywords) >= 0.7 and is_negated(claim) != is_negated(nearest):
            support *= 0.3
        rated.append((support, str(claim)))
    if not rated:
        return 1.0, "makes no claim that needs support"
    worst, quote = min(rated)
    mean = sum(support for support, _ in rated) / len(rated)
    return 0.75 * worst + 0.25 * mean, f"least supported ({worst:.2f}): {quote[:120]!r}"
