"""Recalls the source's main terms: those that come early, come often, or are in the reference."""

from collections import Counter

from judgec.kit import Case, Verdict, cannot_tell, why_not_english

MAIN_TERMS = 40


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty"
    if not source.specifics:
        return cannot_tell("the row has no source to summarise, in its context or its prompt")
    if why := why_not_english(summary):
        return cannot_tell(why)
    weights = Counter()
    for position, word in enumerate(source.stems):
        if word in source.specifics:
            weights[word] += 1 / (1 + position / 40) / (1 + weights[word])
    shared = Counter(dict.fromkeys(sorted(case.reference.specifics & source.specifics), 0.7))
    # A heap of keywords states no point.
    stated = {word for s in summary.sentences if len(s.stems) < 0.9 * s.word_count + 1 for word in s.keywords}
    # The better of the two counts, so that leaving the reference out never pays.
    return max(recall(weights, stated), recall(weights + shared, stated))


def recall(weights: Counter, stated: set) -> tuple[float, str]:
    main = dict(weights.most_common(MAIN_TERMS))
    share = sum(weight for word, weight in main.items() if word in stated) / sum(main.values())
    return share, f"misses {[word for word in main if word not in stated][:6]}"
