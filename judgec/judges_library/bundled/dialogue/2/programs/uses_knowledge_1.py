"""Uses the fact's own terms, above all those that the talk has not used yet."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    turn, fact = case.response.core, case.context.specifics
    if not turn.words:
        return 0.0, "empty"
    if not fact:
        return cannot_tell("the row has no context with a fact to use")
    if why := why_not_english(turn):
        return cannot_tell(why)
    used = turn.keywords & fact
    credit = len(used) - 0.3 * len(used & case.prompt.keywords)
    return (saturate(credit, 2.5) + share(fact, used)) / 2, f"uses {sorted(used)[:8]}"
