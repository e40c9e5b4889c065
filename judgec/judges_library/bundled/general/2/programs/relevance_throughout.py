"""Opens on the prompt's subject, and is still on it in the second half."""

from judgec.kit import Case, Verdict, cannot_tell, saturate, why_not_english


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    terms, stems = case.prompt.specifics, case.answer.stems
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not terms:
        return cannot_tell("the prompt has no particular words to look for")
    opening, ending = terms.intersection(stems[:12]), terms.intersection(stems[len(stems) // 2 :])
    score = (saturate(len(opening), 2) + saturate(len(ending), 1.5)) / 2
    return score, f"{len(opening)} of the prompt's terms at the start, {len(ending)} in the second half"
