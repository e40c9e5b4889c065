"""Content words that are neighbours in the response are also close, and in the same order, in a source sentence."""

from judgec.kit import Case, Verdict

REACH = 5


def credit(pair, linked, known):
    if pair in linked:
        return 1.0
    if pair[::-1] in linked:
        return 0.5
    return 0.15 * sum(word in known for word in pair)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.source.is_blank:
        return None
    linked = set()
    for sentence in case.source.sentences:
        stems = sentence.stems
        linked.update((a, b) for i, a in enumerate(stems) for b in stems[i + 1:i + 1 + REACH])
    pairs = set()
    for sentence in case.response.plain.sentences:
        stems = sentence.stems
        pairs.update((a, b) for i, a in enumerate(stems) for b in stems[i + 1:i + 3] if a != b)
    known = case.source.keywords
    if not pairs:
        unknown = sorted(case.response.plain.keywords - known)
        return (0.3 if unknown else 1.0), f"words not in the source: {unknown[:5]}"
    scored = sorted((credit(pair, linked, known), pair) for pair in pairs)
    mean = sum(score for score, _ in scored) / len(scored)
    return mean, f"links the source does not make: {[' '.join(pair) for score, pair in scored[:5] if score < 1]}"
