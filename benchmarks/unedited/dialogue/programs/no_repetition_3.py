"""Adds up recycled content words: picking up a topic word is cheap, but reusing words in the same company is not."""

from judgec.kit import Case, Verdict, saturate


def neighbours(stems):
    return [(min(a, b), max(a, b)) for i, a in enumerate(stems) for b in stems[i + 1:i + 3]]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    text = case.response.plain
    history = [s for turn in case.prompt.lines for s in turn.sentences]
    pairs = {pair for s in history for pair in neighbours(s.stems)}
    spoken = {s.words for s in history}
    cost = 0.1 * len(text.keywords & case.prompt.keywords) + 0.35 * (len(text.stems) - len(text.keywords))
    again = []
    for sentence in text.sentences:
        own = neighbours(sentence.stems)
        again += [pair for pair in own if pair in pairs]
        pairs.update(own)
        if sentence.words in spoken:
            cost += min(2.0, 0.4 * sentence.word_count)
        spoken.add(sentence.words)
    cost += 0.7 * len(again)
    if not cost:
        return 1.0, "nothing is recycled"
    return 1 - saturate(cost ** 1.4, 2.5), f"recycled pairs: {[' + '.join(pair) for pair in again[:4]]}; cost {cost:.1f}"
