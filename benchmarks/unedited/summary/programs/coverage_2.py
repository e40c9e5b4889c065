"""How fully the summary restates the source's most central sentences."""

from collections import Counter

from judgec.kit import Case, Verdict, closest_sentence, ramp, share


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    sentences = [sentence for sentence in source.sentences if len(sentence.specifics) >= 2]
    if not sentences:
        return None
    spread = Counter(word for sentence in sentences for word in sentence.specifics)
    ranked = []
    for index, sentence in enumerate(sentences):
        links = sum(min(spread[word] - 1, 4) for word in sentence.specifics) / len(sentence.specifics)
        ranked.append(((0.5 + links + 0.2 * bool(sentence.numbers)) / (1 + index) ** 0.6, sentence))
    points = sorted(ranked, reverse=True)[:max(3, min(6, len(sentences) // 3))]
    covered = []
    for weight, point in points:
        match = closest_sentence(point, summary)
        heap = match is not None and match.word_count >= 10 and len(match.stems) > 0.92 * match.word_count
        value = 0.0 if match is None or heap else ramp(share(point.specifics, match.keywords), 0.05, 0.85)
        covered.append((value, weight, point))
    score = sum(value * weight for value, weight, _ in covered) / sum(weight for weight, _ in points)
    return score, f"least covered main point: {min(covered)[2][:120]!r}"
