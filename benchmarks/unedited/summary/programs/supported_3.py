"""Counts swapped actors, flipped negations and invented details against the facts kept."""

from judgec.kit import Case, Verdict, closest_sentence, is_negated, saturate, share, stem


def actors(text):
    tokens = (token.strip(".,;:!?\"'()") for token in text.split())
    return {stem(token.lower()) for token in tokens if token[:1].isupper()} & text.keywords


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    if not source or not source.is_english:
        return None
    named, doers, denied, affirmed = actors(source), {}, set(), set()
    for sentence in source.sentences:
        for index, word in enumerate(sentence.stems):
            doers.setdefault(word, set()).update(named.intersection(sentence.stems[max(0, index - 3):index]))
        (denied if is_negated(sentence) else affirmed).update(zip(sentence.stems, sentence.stems[1:]))
    faults = {f"number {number:g} not in the source" for number in summary.numbers - source.numbers}
    for claim in summary.sentences:
        links = set(zip(claim.stems, claim.stems[1:]))
        for actor, action in links:
            if actor in named and doers.get(action) and actor not in doers[action] and "by" not in claim.vocabulary:
                faults.add(f"'{actor} {action}' belongs to {sorted(doers[action])[:2]}")
        match = closest_sentence(claim, source)
        opposite = affirmed - denied if is_negated(claim) else denied - affirmed
        if match and is_negated(match) != is_negated(claim) and len(links & opposite) >= min(2, max(1, len(links))):
            faults.add(f"negation flipped: {claim[:70]!r}")
    new = summary.specifics - source.keywords
    grounded = share(summary.specifics, source.keywords)
    score = 0.5 ** len(faults) * grounded ** 1.5 * saturate(len(summary.specifics & source.keywords), 1.5)
    return score, f"faults: {sorted(faults)[:3]}; words not in the source: {sorted(new)[:5]}"
