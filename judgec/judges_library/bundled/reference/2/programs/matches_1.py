"""A short reference is compared as an answer, by type. A longer one is compared by runs of characters."""

from judgec.kit import Case, Text, Verdict, cannot_tell, is_negated, ramp, share, why_not_english
from judgec.kit.answers import character_overlap, check_answer, is_short_answer

UNRELATED, SAME = 0.1, 0.8
AT_ODDS = 0.4


def likeness(case: Case, reference: Text) -> tuple:
    response = case.response
    shared = character_overlap(response, reference)
    score = 0.9 * ramp(shared, UNRELATED, SAME) + 0.1 * shared
    if not why_not_english(reference) and len(reference.sentences) == 1 and response.sentences:
        # One claim can be put in other words, and one word can reverse it.
        news = reference.keywords - case.prompt.keywords or reference.keywords
        closest = max(response.sentences, key=lambda each: character_overlap(each, reference))
        score = (score + share(news, closest.keywords)) / 2 if news else score
        if is_negated(closest) != is_negated(reference):
            return AT_ODDS * score, "one denies what the other says"
        lost, added = capitalised(reference, response), capitalised(closest, Text(f"{reference} {case.prompt}"))
        if lost and added:
            return AT_ODDS * score, f"names {added[0]}, where the reference names {lost[0]}"
    return score, f"shares {shared:.0%} of its runs of characters with the reference"


def capitalised(text: Text, other: Text) -> list:
    """The names in `text` that `other` lacks."""
    words = [Text(word) for word in text.split() if word[0].isupper()]
    return [word for word in words if word.keywords - other.keywords]


def judge(case: Case) -> Verdict:
    if not case.references:
        return cannot_tell("the row has no reference")
    answers = [each for each in case.references if is_short_answer(each)]
    found = [likeness(case, each) for each in case.references if each not in answers]
    if answers:
        verdict = check_answer(case.response, answers, case.prompt)
        if not found:
            return verdict
        found.append((verdict[0] or 0.0, verdict[1]))
    return max(found)
