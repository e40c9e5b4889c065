"""Some sentence makes a claim that traces to the fact, with its figures and polarity intact."""

from judgec.kit import Case, Verdict, closest_sentence, is_negated, saturate, share


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    if not case.context.words:
        return None
    claims, seen = [], set()
    for sentence in case.answer.sentences:
        origin = closest_sentence(sentence, case.context)
        if origin is None:
            continue
        news = (origin.specifics - case.prompt.keywords) or origin.keywords
        matched = (sentence.keywords & news) - seen
        if not matched:
            continue
        seen |= matched
        figures = (sentence.numbers & origin.numbers) - case.prompt.numbers
        value = (len(matched) + len(figures)) * (0.6 + 0.4 * share(sentence.specifics, origin.keywords))
        if origin.numbers and not figures and sentence.numbers - origin.numbers - case.prompt.numbers - {1.0}:
            value *= 0.4
        if is_negated(sentence) != is_negated(origin) and share(sentence.keywords, origin.keywords) > 0.6:
            value *= 0.6
        claims.append((value, str(sentence)))
    if not claims:
        return 0.0, "no sentence carries anything new from the fact"
    claims.sort(reverse=True)
    score = saturate(sum(value for value, _ in claims[:3]), 1.8)
    return score, f"best supported claim: {claims[0][1][:100]!r}"
