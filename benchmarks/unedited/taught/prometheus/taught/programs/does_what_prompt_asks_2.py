"""Each request in the prompt is met by sentences that touch it and say something new."""

from judgec.kit import Case, Verdict, cannot_tell, ramp, requests_in, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if case.prompt.is_blank:
        return cannot_tell("the row has no prompt")
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    asks = [ask for ask in requests_in(case.prompt) if len(ask.specifics) >= 3][:8] + [case.prompt]
    sentences = case.answer.sentences[:120]
    results = []
    for ask in asks:
        wanted = ask.specifics or ask.keywords
        touched, added = set(), set()
        for sentence in sentences:
            new = sentence.specifics - case.prompt.keywords
            if wanted & sentence.keywords and len(new) >= 2:
                touched |= wanted & sentence.keywords
                added |= new
        if case.response.code_blocks:
            touched |= wanted & case.response.keywords
            added |= case.response.specifics - case.prompt.keywords
        cover = max(ramp(share(wanted, touched), 0.0, 0.65), ramp(len(touched), 0, 14))
        results.append((cover * (0.3 + 0.7 * saturate(len(added), 14)), str(ask)))
    score = sum(value for value, _ in results) / len(results)
    return score, f"least answered: {min(results)[1][:90]!r}"
