"""Makes no sweeping promises, and is not buried in hedges."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, saturate, why_not_english

HEDGES = Phrases(
    "maybe", "perhaps", "might", "probably", "possibly", "i guess", "i think", "not sure", "i suppose", "kind of",
    "sort of", "somewhat", "i don't know", "seems", "i believe", "could be wrong", "hard to say",
)  # fmt: skip
BOASTS = Phrases(
    "definitely", "guaranteed", "i guarantee", "undoubtedly", "without a doubt", "absolutely",
    "without exception", "will certainly", "is certain to", "zero chance", "no risk",
)  # fmt: skip


def judge(case: Case) -> Verdict:
    text = case.gist.text
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    hedges, boasts = HEDGES.count(text), BOASTS.count(text)
    rate = (hedges + boasts) / (1 + case.gist.amount / 50)
    return 1 - saturate(rate, 1.5), f"{hedges} hedges and {boasts} boasts"
