"""The reply's content sits in sentences tied to the customer's problem or to the policy that covers it."""

from judgec.kit import Case, Verdict, saturate, stem

COURTESY = frozenset(stem(w) for w in (
    "hello", "hi", "dear", "please", "thanks", "thank", "sorry", "apologies", "help", "regards", "message"))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    problem = case.prompt.specifics - COURTESY
    if not problem:
        return None
    policy = {word for s in case.context.sentences if s.specifics & problem for word in s.specifics}
    weights = {}
    carried = 0.0
    for sentence in case.answer.sentences:
        terms = sentence.specifics - COURTESY
        tie = saturate(len(terms & problem) + 0.25 * min(4, len((terms & policy) - problem)), 0.8)
        # A sentence may carry on from the last without naming the problem again.
        carried = max(tie, 0.6 * carried)
        for term in terms - problem:
            weights[term] = max(weights.get(term, 0.0), carried)
    if not weights:
        return 0.0, "adds nothing to the customer's message"
    relevant = sum(sorted(weights.values()))
    focus = relevant / len(weights)
    named = sorted(problem & case.answer.specifics)
    return (focus * saturate(relevant, 2)) ** 0.5, f"{focus:.0%} of the content is tied to {named[:5]}"
