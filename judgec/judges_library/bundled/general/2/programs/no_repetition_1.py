"""Few runs of words come twice, and little is only the prompt said again."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    if not gist.text:
        return float(not case.response.is_blank), "no prose"
    is_echo = gist.text.word_count > 5 and not gist.own and not gist.text.vocabulary - case.prompt.vocabulary
    score = ramp(gist.text.repetition, 0.7, 0.03) * (0.5 if is_echo else 1) * (1 - gist.wasted / 2)
    return score, "only echoes the prompt" if is_echo else f"{gist.text.repetition:.0%} repeats"
