"""Share of the source's facts (pairs of nearby content words) kept, early ones first; pasted prompts and word heaps earn nothing."""

from judgec.kit import Case, Verdict, clamp, saturate, share

REACH = 4


def facts(sentence):
    terms = [term for term in sentence.stems if term in sentence.specifics]
    return {(min(a, b), max(a, b)) for i, a in enumerate(terms) for b in terms[i + 1:i + 1 + REACH] if a != b}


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
    passages = [(s, facts(s)) for s in case.source.sentences if len(s.specifics) >= 3]
    if not passages:
        return None
    stated = {pair for sentence in credited(case) for pair in facts(sentence)}
    earned, possible, missed = 0.0, 0.0, []
    for position, (sentence, pairs) in enumerate(passages):
        weight = (1.3 if sentence.numbers else 1.0) / (1 + position) ** 1.1
        kept = share(pairs, stated)
        earned += weight * saturate(kept, 0.25) / saturate(1, 0.25)
        possible += weight
        if kept < 0.1:
            missed.append(sentence[:70])
    return clamp(earned / possible), f"points left out: {missed[:2]}"
