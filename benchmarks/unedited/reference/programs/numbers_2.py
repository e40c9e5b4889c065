"""Recall and precision of the reference's numbers, cut when its units are replaced or left out."""

from judgec.kit import Case, Verdict, share


def judge(case: Case) -> Verdict:
    text, reference = case.response.plain or case.response, case.reference
    if not text.words:
        return 0.0, "empty response"
    wanted = reference.numbers - case.prompt.numbers or reference.numbers
    if not wanted:
        return None
    expected = {(round(quantity.value, 6), quantity.unit) for quantity in reference.quantities if quantity.unit}
    given = {(round(quantity.value, 6), quantity.unit) for quantity in text.quantities if quantity.unit}
    converted = share(expected, given)
    recall = max(share(wanted, text.numbers), 0.9 * converted)
    extra = sorted(text.numbers - reference.numbers - case.prompt.numbers)
    precision = len(wanted) / (len(wanted) + 0.25 * len(extra))
    floor = 0.2 if given - expected else 0.65
    units = floor + (1 - floor) * converted if expected else 1.0
    reason = f"missing: {sorted(wanted - text.numbers)[:4]}; extra: {extra[:4]}; unmatched units: {sorted(expected - given)[:3]}"
    return recall * precision * units, reason
