"""Brings particulars that the talk has not had yet."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt with the turns so far")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    said, subject = set(), case.prompt.keywords | case.context.keywords
    for sentence in case.answer.sentences:
        # A remark that has nothing to do with what went before it earns nothing.
        if len(said) < 3 or sentence.specifics & subject or sentence.specifics & said:
            said |= sentence.specifics
    new = said - case.prompt.keywords
    uncommon = sum(len(word) > 5 for word in said)
    return saturate(min(len(new) + 0.5 * uncommon, 20), 6), f"new: {sorted(new)[:8]}"
