"""No sentence is a fragment, or a clipped piece of a longer sentence in the source."""

from itertools import pairwise
from statistics import fmean

from judgec.kit import Case, Text, Verdict, cannot_tell, clamp, closest_sentence, ramp, share, why_not_english


def wholeness(sentence: Text, source: Text) -> float:
    origin = closest_sentence(sentence, source) or sentence
    kept = share(origin.vocabulary, sentence.vocabulary)
    same_ends = (sentence.words[:2] == origin.words[:2]) + (sentence.words[-2:] == origin.words[-2:])
    stutters = any(first == second for first, second in pairwise(sentence.words))
    sound = share(sentence.ngrams(2), source.ngrams(2))
    score = 0.4 * kept + 0.1 * same_ends + 0.2 * ramp(sentence.word_count, 4, 20) + 0.2 * sound
    return score * (0.6 if stutters else 1)


def judge(case: Case) -> Verdict:
    summary = case.response.core
    if not summary.sentences:
        return 0.0, "empty"
    if not case.source:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    scored = [(wholeness(sentence, case.source), sentence) for sentence in dict.fromkeys(summary.sentences)]
    worst, sentence = min(scored)
    return clamp((worst + fmean(score for score, _ in scored)) / 2), f"least whole: {sentence[:120]!r}"
