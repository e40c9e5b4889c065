"""Uses no content word or number more often than the source needed to."""

from collections import Counter

from judgec.kit import Case, Phrases, Verdict, saturate

RESTATING = Phrases("in other words", "to put it another way", "as mentioned", "as noted", "to repeat", "that is to say", "to reiterate")


def judge(case: Case) -> Verdict:
    text = case.response.core
    if not text.stems:
        return 0.0, "no content"
    if not text.is_english:
        return None
    allowed, used = Counter(case.source.stems), Counter(text.stems)
    # A word the source keeps returning to is its subject, so repeating it costs less.
    costs = {word: (count - 1) / max(1, allowed[word]) for word, count in used.items() if count > 1}
    figures = Counter(number for sentence in text.sentences for number in sentence.numbers)
    cues = RESTATING.found(text)
    waste = sum(costs.values()) + 0.5 * sum(count - 1 for count in figures.values()) + 2 * len(cues)
    # Only content from the source earns credit, so unrelated additions cannot dilute the waste.
    content = len(text.specifics & (case.source.keywords or case.answer.specifics))
    fresh = 1 - saturate(waste / max(1, content) ** 0.5, 0.7)
    repeated = sorted(costs, key=lambda word: (-costs[word], word))[:5]
    return fresh * saturate(content, 1), f"repeated: {repeated}; restating: {list(cues)}"
