"""Each sentence brings content that no earlier sentence gave."""

from judgec.kit import Case, Verdict, ramp, saturate, share


def judge(case: Case) -> Verdict:
    text = case.response.core
    seen, stale = set(), []
    for sentence in text.sentences:
        content = sentence.specifics or sentence.keywords
        if content:
            stale.append((ramp(share(content, seen), 0.15, 0.95), sentence))
            seen.update(content)
    if not stale:
        return 0.0, "no content"
    worst, quote = max(stale)
    mean = sum(value for value, _ in stale) / len(stale)
    substance = saturate(len(text.specifics & (case.source.keywords or text.keywords)), 1.5)
    score = (1 - 0.7 * worst) * (1 - mean) * (1 - text.repetition) * substance
    return score, f"most repetitive sentence: {quote[:100]!r}" if worst else "every sentence is new"
