"""Each number, date or name that a claim's own evidence does not give cuts the score to a third."""

from judgec.kit import Case, Verdict, cannot_tell, why_not_english
from judgec.kit.grounding import claims_in, wrong_facts


def judge(case: Case) -> Verdict:
    response, source = case.response, case.context
    if not response.words:
        return 0.0, "empty response"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(response):
        return cannot_tell(why)
    wrong = [fact for claim in claims_in(response) for fact in wrong_facts(claim, source)]
    if not wrong:
        return 1.0, "every number, date and name is in the source"
    return 3.0 ** -min(len(wrong), 20), f"not what the source says: {', '.join(wrong[:6])}"
