"""The response covers the parts of the fact that the conversation had not already mentioned."""

from judgec.kit import Case, Verdict, saturate, share


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.context.words:
        return None
    fact = (case.context.specifics - case.prompt.keywords) or case.context.keywords
    if not fact:
        return None
    used = fact & case.answer.keywords
    score = 0.5 * share(fact, used) + 0.5 * saturate(len(used), 2)
    score *= 1 - case.response.repetition
    return score, f"uses {sorted(used)[:6]}; leaves out {sorted(fact - used)[:6]}"
