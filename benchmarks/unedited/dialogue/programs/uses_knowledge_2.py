"""Some statement in the context is retold within one or two neighbouring sentences of the reply, figures included."""

from judgec.kit import Case, Verdict, saturate, share


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    facts = [s for s in case.context.sentences if s.specifics]
    if not facts:
        return None
    sentences = [s for s in case.answer.sentences if s.word_count < 8 or len(s.stems) < 0.88 * s.word_count][:12]
    best, quote = 0.0, ""
    for i, sentence in enumerate(sentences):
        window = sentences[i:i + 2]
        terms = {term for s in window for term in s.specifics}
        numbers = {number for s in window for number in s.numbers}
        for fact in facts[:60]:
            news = fact.specifics - case.prompt.keywords
            weight = len(terms & news) + 0.15 * len((terms & fact.specifics) - news)
            score = 0.6 * saturate(weight, 1.8) + 0.4 * share(news or fact.specifics, terms)
            if fact.numbers and weight >= 1:
                score += 0.25 * (1 - score) * share(fact.numbers, numbers)
            if score > best:
                best, quote = score, sentence
    return best, f"draws on the fact from {quote[:100]!r}" if quote else "nothing from the fact"
