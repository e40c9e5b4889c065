"""A local model reads the response as saying the claim, and the response has its numbers, dates and names."""

from judgec.kit import Case, Text, Verdict, cannot_tell, not_applicable, why_not_english
from judgec.kit.grounding import entailment, wrong_facts


def judge(case: Case) -> Verdict:
    if "claim" not in case.vars:
        return not_applicable("the item is of another kind")
    claim, text = Text(case.vars["claim"]), case.response.core
    if why := why_not_english(claim, "item") or why_not_english(text):
        return cannot_tell(why)
    if case.vars.get("in_part"):
        return cannot_tell("entailment cannot tell a part of a claim; `checklist` can")
    if wrong := wrong_facts(claim, text):
        return 0.0, f"it lacks {', '.join(wrong[:3])}"
    read = entailment(claim, text)
    return float(read.supports >= 0.5), f"{read.supports:.0%} entailed by {read.evidence[:120]!r}"
