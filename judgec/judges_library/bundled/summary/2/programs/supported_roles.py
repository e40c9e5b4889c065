"""Each sentence agrees with its source sentence in content, numbers, negation and who does what to whom."""

from itertools import pairwise

from judgec.kit import Case, Text, Verdict, cannot_tell, closest_sentence, is_negated, share, why_not_english


def agreement(claim: Text, source: Text) -> float:
    origin = closest_sentence(claim, source) or Text()
    score = share(claim.keywords, source.keywords) * 0.5 ** min(len(claim.numbers - source.numbers), 9)
    place = {word: at for at, word in enumerate(origin.stems)}
    places = [place[word] for word in dict.fromkeys(claim.stems) if word in place]
    reversals = sum(after < before for before, after in pairwise(places))
    # The passive voice reverses the order and keeps the meaning.
    if ("by" in claim.vocabulary) == ("by" in origin.vocabulary):
        score *= 0.7 ** min(reversals, 9)
    return score * (0.4 if is_negated(claim) and not is_negated(origin) else 1)


def judge(case: Case) -> Verdict:
    summary = case.response.core
    if not summary.keywords:
        return 0.0, "no claims"
    if not case.source:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    claims = [claim for claim in dict.fromkeys(summary.sentences) if claim.keywords]
    worst, claim = min(((agreement(claim, case.source), claim) for claim in claims), default=(0.0, ""))
    return worst, f"least faithful: {claim[:120]!r}"
