"""Takes up the words of the last turn, or failing that of the talk before it."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english


def judge(case: Case) -> Verdict:
    turn = case.answer
    if not turn.words:
        return 0.0, "nothing of its own"
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt with the turns so far")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    taken_up = turn.keywords & case.prompt.lines[-1].keywords
    earlier = (turn.specifics & case.prompt.keywords) - taken_up
    return saturate(min(len(taken_up), 4) + 0.4 * min(len(earlier), 2), 1.5), f"takes up {sorted(taken_up)[:5]}"
