"""Recall of the source's keywords, weighted by how early and how often they occur."""

import math
from collections import Counter

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    summary, source = case.response.core, case.source
    if not summary.words:
        return 0.0, "empty response"
    if not source.specifics:
        return None
    weights = Counter()
    for index, sentence in enumerate(source.sentences):
        for word in sorted(sentence.specifics):
            weights[word] += 1 / math.sqrt(1 + index)
    top = dict(weights.most_common(30))
    if not top:
        return None
    # A heap of keywords has no function words and states no point.
    said = set()
    for sentence in summary.sentences:
        if sentence.word_count < 10 or len(sentence.stems) < 0.92 * sentence.word_count:
            said.update(sentence.keywords)
    recall = sum(weight for word, weight in top.items() if word in said) / sum(top.values())
    return ramp(recall, 0, 0.9), f"covers {recall:.0%}; misses {[word for word in top if word not in said][:5]}"
