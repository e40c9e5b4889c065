"""Opens on the prompt's subject, and is still on it in the second half."""

from judgec.kit import Case, Verdict, saturate


def judge(case: Case) -> Verdict:
    if not case.response.is_english:
        return None
    if case.response.is_blank:
        return 0.0, "empty"
    terms, stems = case.prompt.specifics, case.answer.stems
    if not terms:
        return None
    opening, ending = terms.intersection(stems[:12]), terms.intersection(stems[len(stems) // 2 :])
    score = (saturate(len(opening), 2) + saturate(len(ending), 1.5)) / 2
    return score, f"{len(opening)} of the prompt's terms at the start, {len(ending)} in the second half"
