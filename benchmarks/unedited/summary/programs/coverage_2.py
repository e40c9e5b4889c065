"""Checks that the source's main sentences are conveyed; a pasted prompt or a heap of words earns nothing."""

from collections import Counter

from judgec.kit import Case, Verdict, ramp, share

INSTRUCTION = frozenset(("summarize", "summarise", "summary", "recap", "gist"))


def credited(case):
    """The answer's sentences, plus proper sentences that quote the prompt selectively, as a summary may."""
    pasted = share(case.prompt.ngrams(3), case.response.ngrams(3)) > 0.8
    quotes = [] if pasted else [s for s in case.response.core.sentences
                                if len(s.stems) < 0.85 * s.word_count and share(s.keywords, case.prompt.keywords) > 0.5]
    return [s for s in list(case.answer.sentences) + quotes
            if not (pasted and s.lowered in case.prompt.lowered) and (s.word_count < 12 or len(s.stems) < 0.88 * s.word_count)]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    sentences = [s for s in case.source.sentences if len(s.specifics) >= 2 and not (s.word_count < 9 and s.vocabulary & INSTRUCTION)]
    if not sentences:
        return None
    spread = Counter(term for s in sentences for term in s.specifics)
    ranked = []
    for position, sentence in enumerate(sentences):
        central = sum(min(spread[term] - 1, 3) for term in sentence.specifics) / len(sentence.specifics)
        ranked.append((1.5 / (1 + position) + central + 0.2 * bool(sentence.numbers), position))
    points = sorted(ranked, reverse=True)[:min(6, max(3, len(sentences) // 3))]
    claims, results = credited(case), []
    said = {term for claim in claims for term in claim.specifics}
    for weight, position in points:
        point = sentences[position]
        together = max((share(point.specifics, claim.specifics) for claim in claims), default=0.0)
        results.append((ramp((together + share(point.specifics, said)) / 2, 0.08, 0.8), weight, str(point)))
    score = sum(conveyed * weight for conveyed, weight, _ in results) / sum(weight for weight, _ in points)
    return score, f"least covered main point: {min(results)[2][:120]!r}"
