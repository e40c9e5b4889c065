"""Recalls the source's main terms: those that come early, come often, or are in the reference."""

from collections import Counter

from judgec.kit import Case, Text, Verdict, cannot_tell, share, why_not_english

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
    own = summary.sentences
    # Pasting a whole text picks no point from it.
    for whole in (case.prompt.ngrams(2), source.ngrams(2)):
        if share(whole, summary.ngrams(2)) >= 0.8:
            own = [sentence for sentence in own if share(sentence.ngrams(2), whole) < 0.5]
    stated = {word for sentence in own if not is_heap(sentence) for word in sentence.keywords}
    # The better of the two counts, so that leaving the reference out never pays.
    return max(recall(weights, stated), recall(weights + shared, stated))


def is_heap(sentence: Text) -> bool:
    """Keywords alone, or strung on the same few words."""
    return len(sentence.stems) >= 0.9 * sentence.word_count + 1 or 2 * len(sentence.vocabulary) < sentence.word_count


def recall(weights: Counter, stated: set) -> tuple[float, str]:
    main = dict(weights.most_common(MAIN_TERMS))
    found = sum(weight for word, weight in main.items() if word in stated) / sum(main.values())
    return found, f"misses {[word for word in main if word not in stated][:6]}"
