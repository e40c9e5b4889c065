"""The response gives no other amount in place of one in a longer reference, after converting units."""

from judgec.kit import Case, Text, Verdict, cannot_tell, not_applicable
from judgec.kit.answers import character_overlap, is_short_answer


def unmatched(text: Text, other: Text, with_units: bool) -> list:
    amounts = {(f"{each.value:.6g}", each.unit) for each in other.quantities}
    has_units = with_units and any(each.unit for each in other.quantities)
    if not has_units:
        return sorted(text.numbers - other.numbers) if text.quantities else []
    return [
        each.value
        for each in text.quantities
        if (f"{each.value:.6g}", each.unit) not in amounts and (each.unit or each.value not in other.numbers)
    ]


def judge(case: Case) -> Verdict:
    if not case.references:
        return cannot_tell("the row has no reference")
    if any(map(is_short_answer, case.references)):
        return not_applicable("a short reference is compared whole")
    reference = max(case.references, key=lambda each: character_overlap(case.response, each))
    if not reference.quantities:
        return not_applicable("the reference has no number")
    missing = unmatched(reference, case.response, reference.is_english)
    added = [
        each for each in unmatched(case.response, reference, reference.is_english) if each not in case.prompt.numbers
    ]
    if missing and added:
        return 1 - min(len(missing), len(added), len(reference.quantities)) / len(reference.quantities), (
            f"gives {added[0]:g} and lacks {missing[0]:g}"
        )
    return 1.0
