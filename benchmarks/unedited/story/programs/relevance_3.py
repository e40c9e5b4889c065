"""Each element of the premise is developed: it appears alongside new detail and other elements of the premise."""

from judgec.kit import Case, Verdict, saturate, share, stem

TASK = frozenset(stem(w) for w in "write tell story short tale prompt wp words someone".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    premise = case.prompt.specifics - TASK
    if not premise:
        return None
    details, joined = {}, set()
    for sentence in case.answer.sentences:
        if share(sentence.keywords, case.prompt.keywords) > 0.8:
            continue  # restates the prompt
        if sentence.word_count >= 6 and len(sentence.stems) > 0.88 * sentence.word_count:
            continue  # a heap of words
        present = sentence.specifics & premise
        for term in present:
            details.setdefault(term, set()).update(sentence.specifics - case.prompt.keywords)
        if len(present) >= min(2, len(premise)):
            joined.update(present)
    if not details:
        return 0.0, f"develops none of {sorted(premise)[:6]}"
    # Longer words tend to be the distinctive ones.
    weights = {term: min(len(term), 8) for term in sorted(premise)}
    developed = sum(weights[term] * saturate(len(details.get(term, ())), 2.5) for term in weights) / sum(weights.values())
    score = 0.75 * developed ** 0.7 + 0.25 * share(premise, joined)
    return score, f"develops {sorted(details)[:6]}"
