"""The sentence that answers gives the reference's final figure, in its unit, and no rival figure."""

from judgec.kit import Case, Phrases, Verdict, is_negated, share

CONCLUSION = Phrases("answer is", "final answer", "result is", "total is")


def judge(case: Case) -> Verdict:
    text, reference, prompt = case.response.plain or case.response, case.reference, case.prompt
    if not text.words:
        return 0.0, "empty response"
    if not reference.numbers:
        return None
    key = [quantity for quantity in reference.quantities if quantity not in prompt.quantities] or reference.quantities
    stated = [s for s in text.sentences or text.lines if s.numbers - (prompt.numbers - reference.numbers)]
    concluded = [s for s in stated if CONCLUSION.count(s)]
    scores = []
    for sentence in concluded[-1:] or stated[:1] + stated[-1:]:
        if key:
            goal = key[-1]
            tolerance = abs(goal.value) * (0.005 if goal.unit else 1e-9)
            units = {quantity.unit for quantity in sentence.quantities if abs(quantity.value - goal.value) <= tolerance}
            unitless = not any(quantity.unit for quantity in sentence.quantities) or not goal.unit
            value = 1.0 if goal.unit in units else 0.7 * unitless * share(reference.numbers, sentence.numbers)
        else:
            value = share(reference.numbers, sentence.numbers)
        rivals = len(sentence.numbers - reference.numbers - prompt.numbers)
        value /= 1 + rivals * (1.0 if "or" in sentence.vocabulary else 0.1)
        scores.append((value * (0.5 if is_negated(sentence) and not is_negated(reference) else 1), sentence))
    if not scores:
        return 0.0, "gives no figure of its own"
    best, quote = max(scores)
    return 0.8 * best + 0.2 * min(scores)[0], f"says {quote[:100]!r}; the reference is {reference[:60]!r}"
