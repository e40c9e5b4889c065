"""One sentence takes up the question's terms and adds something to them, and it comes early."""

from judgec.kit import Case, Verdict, cannot_tell, closest_sentence, requests_in, saturate, share, why_not_english


def judge(case: Case) -> Verdict:
    if not case.response.words:
        return 0.0, "empty response"
    requests = requests_in(case.prompt) or case.prompt.sentences[-1:]
    asked = {word for request in requests for word in request.keywords}
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if not case.context.strip():
        return cannot_tell("the row has no context")
    if not asked:
        return cannot_tell("the prompt has no particular words to look for")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    # Quoting a passage from the prompt can answer the question; pasting the question along too cannot.
    pasted = any(request.lowered in case.response.lowered for request in requests)
    own, scores = set(case.answer.sentences), []
    for sentence in dict.fromkeys(case.response.core.sentences + case.answer.sentences):
        new = sentence.specifics - asked
        quoted = not pasted and sentence.lowered in case.prompt.lowered
        heap = sentence.word_count >= 10 and len(sentence.stems) >= 0.85 * sentence.word_count
        if sentence.endswith("?") or not new or heap or not (sentence in own or quoted):
            continue
        # A terse answer is on topic if the source sentence it draws on is.
        origin = closest_sentence(sentence, case.context)
        borrowed = share(asked, origin.keywords) * share(new, origin.keywords) if origin else 0.0
        topical = max(share(asked, sentence.keywords), 0.9 * borrowed)
        grounded = len(new & case.context.keywords) + 0.25 * min(2, len(new - case.context.keywords))
        scores.append((topical * saturate(grounded, 0.6) * 0.93 ** len(scores), sentence))
    if not scores:
        return 0.0, "adds nothing to the question"
    score, quote = max(scores)
    return score, f"most direct sentence: {quote[:120]!r}"
