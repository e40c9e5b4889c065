"""Each claim has the words and facts of its own best evidence, and does not reverse it. The weakest decides."""

from judgec.kit import Case, Verdict, cannot_tell, is_negated, why_not_english
from judgec.kit.grounding import (
    claims_in,
    evidence_for,
    is_bare_answer,
    is_reversed,
    opposites_in,
    quoting,
    word_support,
    wrong_facts,
)


def judge(case: Case) -> Verdict:
    response, source = case.response, case.context
    if not response.words:
        return 0.0, "empty response"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(response):
        return cannot_tell(why)
    scored = []
    for claim in claims_in(response):
        score = word_support(claim, source)
        if wrong_facts(claim, source) or is_reversed(claim, source):
            score *= 0.3
        elif opposites_in(claim, source):
            score *= 0.4
        elif is_negated(claim) and not is_negated(evidence_for(claim, source)):
            score *= 0.7
        scored.append((score, claim))
    if not scored:
        return cannot_tell("it answers without a statement") if is_bare_answer(response) else (1.0, "it claims nothing")
    score, claim = min(scored)
    return score, f"least supported: {quoting(claim, source)}" if score < 0.8 else "every claim has its evidence"
