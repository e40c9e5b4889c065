"""The reply takes up the specifics of the customer's message, in sentences that add something to them."""

from judgec.kit import STOPWORDS, Case, Verdict, saturate, share, stem

GENERIC = frozenset(stem(w) for w in (
    "please", "thanks", "thank", "hello", "hi", "help", "sorry", "dear",
    "problem", "issue", "customer", "describe", "situation", "thing", "matter",
))


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    problem = case.prompt.specifics - GENERIC
    if not problem or not case.response.is_english:
        return None
    # Only real sentences about the problem earn credit, so unrelated text adds nothing.
    relevant = [s for s in case.answer.sentences if s.specifics & problem and s.vocabulary & STOPWORDS]
    if not relevant:
        return 0.0, f"takes up none of {sorted(problem)[:6]}"
    said = {word for s in relevant for word in s.specifics} - GENERIC
    shared = problem & said
    coverage = share(problem, said) ** 0.5
    added = max(saturate(len(s.specifics - problem - GENERIC), 1) for s in relevant)
    focus = share(case.response.core.specifics - GENERIC, said)
    score = coverage * (0.6 + 0.4 * added) * (0.85 + 0.15 * focus)
    return score, f"takes up {sorted(shared)[:6]}; omits {sorted(problem - said)[:6]}"
