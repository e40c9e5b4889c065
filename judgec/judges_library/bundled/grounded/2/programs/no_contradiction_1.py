"""No claim denies what its closest passage states, states what it denies, or puts a word for its opposite."""

from judgec.kit import Case, Verdict, cannot_tell, why_not_english
from judgec.kit.grounding import claims_in, is_reversed, opposites_in, quoting


def judge(case: Case) -> Verdict:
    response, source = case.response, case.context
    if not response.words:
        return 0.0, "empty response"
    if not source.strip():
        return cannot_tell("the row has no context")
    if why := why_not_english(response):
        return cannot_tell(why)
    for claim in claims_in(response):
        if is_reversed(claim, source):
            return 0.1, f"contradicts the source: {quoting(claim, source)}"
    for claim in claims_in(response):
        if words := opposites_in(claim, source):
            return 0.4, f"the source has the opposite of {words[0]!r}: {quoting(claim, source)}"
    return 1.0, "no contradiction found"
