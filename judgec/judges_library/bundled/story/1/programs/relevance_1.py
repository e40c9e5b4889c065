"""Uses the premise's own terms, and is still using them in its second half."""

from judgec.kit import Case, Verdict


def judge(case: Case) -> Verdict:
    story, premise = case.answer, case.prompt.specifics
    if not story.words:
        return 0.0, "nothing of its own"
    if not premise or not case.response.is_english:
        return None
    used = premise & story.keywords
    late = premise.intersection(story.stems[len(story.stems) // 2 :])
    return (3 * len(used) + len(late)) / (4 * len(premise) + 2), f"never mentions {sorted(premise - used)[:6]}"
