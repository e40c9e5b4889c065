"""Uses exact terms, for which long particular words stand in, and backs them with examples."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    gist = case.gist
    score = 0.5 * saturate(gist.exact, 12) + 0.3 * ramp(gist.exact / (gist.text.word_count + 10), 0, 0.3)
    return score + 0.2 * (gist.examples > 0), f"about {gist.exact:.0f} exact terms, and {gist.examples} examples"
