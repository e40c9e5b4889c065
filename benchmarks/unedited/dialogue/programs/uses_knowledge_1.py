"""Share of the fact's specific words that the reply uses; words already in the conversation count little."""

from judgec.kit import Case, Verdict, ramp


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    fact = case.context.specifics
    if not fact:
        return None
    said = {term for s in case.answer.sentences if s.word_count < 8 or len(s.stems) < 0.88 * s.word_count for term in s.specifics}
    new = fact - case.prompt.keywords or fact
    used = said & new
    topical = len((said & fact) - new) / len(fact)
    score = 0.9 * ramp(len(used) / min(len(new), 12), 0.0, 0.9) ** 0.75 + 0.1 * topical
    return score, f"uses {sorted(used)[:6]} from the fact"
