"""The sentences form one connected group through shared terms, rather than separate islands."""

from collections import Counter

from judgec.kit import Case, Verdict, saturate


def root(parents: list, index: int) -> int:
    while parents[index] != index:
        parents[index] = parents[parents[index]]
        index = parents[index]
    return index


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics]
    if len(sentences) < 2:
        return (0.65, "one statement or code, so no links to check") if case.substance else (0.2, "no statement to follow")
    parents, first = list(range(len(sentences))), {}
    for index, sentence in enumerate(sentences):
        for term in sorted(sentence.specifics):
            earlier = first.setdefault("<prompt>" if term in case.prompt.keywords else term, index)
            parents[root(parents, index)] = root(parents, earlier)
    groups = [root(parents, index) for index in range(len(sentences))]
    main, size = Counter(groups).most_common(1)[0]
    uses = Counter(term for sentence in sentences for term in sentence.specifics)
    threads = sum(count > 1 for count in uses.values())
    score = (size - 0.8) / (len(sentences) - 0.8) * (0.65 + 0.35 * saturate(threads / len(sentences), 0.4))
    strays = [s[:50] for s, group in zip(sentences, groups) if group != main]
    return score, f"{size} of {len(sentences)} sentences are connected; strays: {strays[:2]}"
