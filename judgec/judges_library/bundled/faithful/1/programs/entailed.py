"""A local model reads each claim beside its evidence, and numbers, dates and names must match. The weakest decides."""

from judgec.kit import Case, Verdict, cannot_tell, why_not_english
from judgec.kit.grounding import claims_in, entailments, is_bare_answer, quoting, wrong_facts

MOST_CLAIMS = 200
WITH_A_WRONG_FACT = 0.4


def judge(case: Case) -> Verdict:
    response, source = case.response, case.context
    if not response.words:
        return 0.0, "empty response"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(response) or why_not_english(source, "context"):
        return cannot_tell(why)
    claims = claims_in(response)
    if len(claims) > MOST_CLAIMS:
        return cannot_tell(f"it makes more than {MOST_CLAIMS} claims")
    if not claims:
        return cannot_tell("it answers without a statement") if is_bare_answer(response) else (1.0, "it claims nothing")
    checked = []
    for claim, read in entailments(claims, source).items():
        wrong = wrong_facts(claim, source)
        checked.append((read.supports * (WITH_A_WRONG_FACT if wrong else 1), claim, wrong))
    score, claim, wrong = min(checked)
    if score >= 0.5:
        return score, f"every claim is supported ({len(claims)})"
    return score, f"unsupported{' (' + ', '.join(wrong[:3]) + ')' if wrong else ''}: {quoting(claim, source)}"
