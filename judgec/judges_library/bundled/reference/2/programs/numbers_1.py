"""Each quantity of the reference appears in the response, after converting units."""

from judgec.kit import Case, Quantity, Verdict, cannot_tell, not_applicable, ramp


def amounts(text):
    written = {quantity.value for quantity in text.quantities}
    spelled = [] if any(quantity.unit for quantity in text.quantities) else sorted(text.numbers - written)
    return list(dict.fromkeys(text.quantities)) + [Quantity(value, "") for value in spelled]


def agreement(wanted, given):
    error = abs(given.value - wanted.value) / (abs(wanted.value) or 1)
    value = 0.75 * ramp(error, 0.02 if wanted.unit else 1e-6, 0) + 0.25 * ramp(error, 0.5, 0)
    return value * (1.0 if given.unit == wanted.unit else 0.1 if given.unit and wanted.unit else 0.7)


def judge(case: Case) -> Verdict:
    text = case.answer or case.response
    if not text.words:
        return 0.0, "empty response"
    expected, given = amounts(case.reference), amounts(text)
    wanted = [quantity for quantity in expected if quantity not in case.prompt.quantities] or expected
    if not case.reference.words:
        return cannot_tell("the row has no reference")
    if not wanted:
        return not_applicable("the reference has no number")
    given = [quantity for quantity in given if quantity in wanted or quantity not in case.prompt.quantities]
    scores = [
        (max((agreement(want, got) for got in given), default=0.0), f"{want.value:g} {want.unit}") for want in wanted
    ]
    scatter = max(0, len(given) - len(expected) - 2)
    score = sum(value for value, _ in scores) / len(scores) / (1 + 0.1 * scatter)
    return score, f"least matched (base units): {min(scores)[1]}; {scatter} surplus numbers"
