"""The response fits a length budget that grows more slowly than the source, and does not retell every sentence."""

from judgec.kit import Case, Verdict, closest_sentence, ramp


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    source, response = case.source, case.response
    if source.is_blank:
        return None
    budget = max(1.0, min(0.55 * source.word_count, 2.2 * source.word_count ** 0.65))
    used = max(response.word_count, len(response) / 8)
    fit = 1 / (1 + (used / budget) ** 2.5)
    matches = [closest_sentence(s, source) for s in response.sentences[:60]]
    retold = len({str(match) for match in matches if match is not None})
    total = len(source.sentences)
    selective = ramp(retold / total, 1.0, 0.2) if total >= 3 else 1.0
    return fit * (0.8 + 0.2 * selective), f"{used:.0f} words for a budget of {budget:.0f}; retells {retold} of {total} sentences"
