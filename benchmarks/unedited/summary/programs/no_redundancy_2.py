"""No pairing of nearby content words comes back, in either order."""

from collections import Counter

from judgec.kit import Case, Verdict, saturate


def judge(case: Case) -> Verdict:
    text = case.response.core
    if not text.words:
        return 0.0, "empty response"
    pairs = Counter()
    for sentence in text.sentences:
        for gap in (1, 2, 3):
            pairs.update(tuple(sorted(pair)) for pair in zip(sentence.stems, sentence.stems[gap:]))
    if not pairs:
        return 0.0, "too little is said"
    # Repeats count anywhere, but only content from the source earns credit, so padding dilutes nothing.
    content = len(text.specifics & (case.source.keywords or case.answer.specifics))
    again = sum(count - 1 for count in pairs.values())
    penalty = 0.5 * saturate(again / max(1, content), 0.2) + 0.5 * saturate(again, 4)
    repeated = [" ".join(pair) for pair, count in pairs.most_common(4) if count > 1]
    return (1 - penalty) * saturate(content, 1), f"{again} repeated pairings: {repeated}"
