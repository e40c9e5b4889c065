"""Recall of the source's key terms, weighted by how early and often they appear; a pasted prompt or word heap earns nothing."""

import math
from collections import Counter

from judgec.kit import Case, Verdict, ramp, share

INSTRUCTION = frozenset(("summarize", "summarise", "summary", "recap", "gist"))


def credited(case):
    """The answer's sentences, plus proper sentences that quote the prompt selectively, as a summary may."""
    pasted = share(case.prompt.ngrams(3), case.response.ngrams(3)) > 0.8
    quotes = [] if pasted else [s for s in case.response.core.sentences
                                if len(s.stems) < 0.85 * s.word_count and share(s.keywords, case.prompt.keywords) > 0.5]
    return [s for s in list(case.answer.sentences) + quotes
            if not (pasted and s.lowered in case.prompt.lowered) and (s.word_count < 12 or len(s.stems) < 0.92 * s.word_count)]


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    counts = Counter(case.source.stems)
    weights = {}
    sentences = [s for s in case.source.sentences if not (s.word_count < 9 and s.vocabulary & INSTRUCTION)]
    for position, sentence in enumerate(sentences):
        for term in sentence.specifics:
            weights.setdefault(term, (1 + math.log(max(1, counts[term]))) / (1 + 0.5 * position) ** 0.8)
    top = sorted(weights, key=lambda term: (-weights[term], term))[:40]
    if not top:
        return None
    said = {term for sentence in credited(case) for term in sentence.specifics}
    recall = sum(weights[term] for term in top if term in said) / sum(weights[term] for term in top)
    return ramp(recall, 0.03, 0.9), f"key terms missed: {[term for term in top if term not in said][:6]}"
