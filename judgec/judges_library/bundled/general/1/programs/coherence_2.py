"""The real sentences form one network of shared terms rather than separate islands."""

from collections import Counter

from judgec.kit import Case, Verdict, contradictions, saturate


def root(parents: list, node: int) -> int:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    items = {item.words for item in case.response.bullets}
    parts = [s for s in case.answer.sentences if s.specifics]
    # Unpunctuated strings of keywords link nothing, and count as islands.
    sentences = [s for s in parts if s.words in items or s.word_count < 5 or not s[-1].isalnum() or len(s.stems) <= 0.6 * s.word_count]
    if len(sentences) < 2:
        return (0.5 if case.response.code_blocks else 0.6 * saturate(sum(len(s.specifics) for s in sentences), 2)), "no sentences to link"
    parents = list(range(len(sentences) + 1))
    first = {term: len(sentences) for term in case.prompt.specifics}
    for index, sentence in enumerate(sentences):
        for term in sorted(sentence.specifics):
            other = root(parents, first.setdefault(term, index))
            parents[root(parents, index)] = other
    groups = [root(parents, index) for index in range(len(sentences))]
    main, size = Counter(groups).most_common(1)[0]
    strays = [s[:60] for s, group in zip(sentences, groups) if group != main]
    uses = Counter(term for s in sentences for term in s.specifics)
    threads = sum(count > 1 for count in uses.values()) / (len(sentences) - 1)
    score = (size - 0.7) / (len(parts) - 0.7) * (0.65 + 0.35 * saturate(threads, 0.5))
    score *= 0.6 ** len(contradictions(case.response.core)) * saturate(len(uses) / len(sentences), 0.3)
    return score, f"{size} of {len(parts)} sentences connect; apart: {strays[:2]}"
