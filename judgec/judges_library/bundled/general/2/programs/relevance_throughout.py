"""Opens on the prompt's subject, and is still on it in the second half. To hand the prompt back is not enough."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    gist = case.gist
    if not gist.topic:
        return cannot_tell("the prompt has no particular words to look for")
    opening, ending = len(gist.topic & gist.opening), len(gist.topic & gist.later)
    score = (saturate(opening, 2) + saturate(ending, 1.5)) / 2 * saturate(gist.own + 0.5, 2)
    return score, f"{opening} of the prompt's terms at the start, {ending} in the second half"
