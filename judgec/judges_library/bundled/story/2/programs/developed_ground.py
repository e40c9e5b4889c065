"""Has the length to develop: it keeps bringing new things in, tells of events, and reaches a full stop."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english

PAST = frozenset({
    "said", "went", "came", "took", "found", "saw", "knew", "ran", "made", "told", "gave", "left", "fell",
})  # fmt: skip


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    story = case.answer
    events = sum(word.endswith("ed") or word in PAST for word in story.vocabulary)
    ground = len(story.specifics) + 3 * events
    score = saturate(ground, 200) * (0.9 if case.response.is_cut_off else 1)
    return score, f"{len(story.specifics)} different particulars and {events} kinds of event"
