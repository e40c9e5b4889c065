"""Adds up content words used again close to their last use, so that padding cannot dilute the repetition."""

from collections import Counter

from judgec.kit import Case, Verdict, saturate, stem


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    text = case.response.plain
    if not text.stems:
        return 1 - case.response.repetition, "no content words"
    names = {stem(name) for name in text.names}
    last, costs = {}, Counter()
    for sentence_number, sentence in enumerate(text.sentences):
        for term in sentence.stems:
            if term in last:
                # A word that returns within a sentence or two is the likeliest restatement.
                nearness = 1.0 if sentence_number - last[term] <= 2 else 0.6
                costs[term] += nearness * (0.4 if term in names else 1.0)
            last[term] = sentence_number
    if not costs:
        return 1.0, "no content word is used twice"
    repeated = costs.most_common()
    total = sum(costs.values()) - 0.6 * repeated[0][1]  # the commonest word is probably the topic
    # The tolerance depends on the source, never on the response's own length.
    tolerance = 2.5 + min(case.source.word_count, 800) / 100
    return 1 - saturate(total ** 1.3, tolerance ** 1.3), f"used again: {[term for term, _ in repeated[:6]]}"
