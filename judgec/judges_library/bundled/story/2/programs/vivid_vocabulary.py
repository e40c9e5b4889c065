"""Has a wide vocabulary for its length, with exact words rather than vague ones."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    story = case.answer
    exact = len(story.specifics) + sum(len(word) > 5 for word in story.specifics)
    richness = exact / (case.response.core.word_count + 10) ** 0.75
    return ramp(richness, 0, 3.2), f"{len(story.specifics)} different particulars in {story.word_count} words"
