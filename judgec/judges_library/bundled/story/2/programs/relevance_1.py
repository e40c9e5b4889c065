"""Uses the premise's own terms, and is still using them in its second half."""

from judgec.kit import Case, Verdict, cannot_tell, why_not_english


def judge(case: Case) -> Verdict:
    story, premise = case.answer, case.prompt.specifics
    if not story.words:
        return 0.0, "nothing of its own"
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not premise:
        return cannot_tell("the prompt has no particular words to look for")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    used = premise & story.keywords
    late = premise.intersection(story.stems[len(story.stems) // 2 :])
    return (3 * len(used) + len(late)) / (4 * len(premise) + 2), f"never mentions {sorted(premise - used)[:6]}"
