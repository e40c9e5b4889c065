"""Repeats neither itself nor an earlier turn."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, share, why_not_english


def judge(case: Case) -> Verdict:
    turn = case.response.core
    if not turn.words:
        return 0.0, "empty"
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt with the turns so far")
    if why := why_not_english(turn):
        return cannot_tell(why)
    copied = share(turn.ngrams(3), case.prompt.ngrams(3))
    stale = share(turn.keywords, case.prompt.keywords)
    repeats = 1 - len(turn.keywords) / len(turn.stems) if turn.stems else 0.0
    score = (1 - copied) * ramp(stale, 1.4, 0.5) * ramp(repeats, 0.6, 0)
    return score, f"{copied:.0%} is from earlier turns, and {repeats:.0%} of its content words repeat"
