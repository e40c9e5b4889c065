"""The reply keeps the fact's links: words that sit together in the fact sit together in the reply."""

from judgec.kit import Case, Verdict, saturate

REACH = 4


def links(sentences):
    found = set()
    for sentence in sentences:
        terms = [term[:6] for term in sentence.stems if term in sentence.specifics]
        found.update((min(a, b), max(a, b)) for i, a in enumerate(terms) for b in terms[i + 1:i + 1 + REACH] if a != b)
    return found


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if case.context.is_blank:
        return None
    sentences = [s for s in case.answer.sentences if s.word_count < 8 or len(s.stems) < 0.88 * s.word_count]
    wanted = links(case.context.sentences) - links(case.prompt.sentences)
    kept = wanted & links(sentences)
    loose = ({term for s in sentences for term in s.specifics} & case.context.specifics) - case.prompt.keywords
    half = max(1.0, min(4.0, len(wanted) / 8))
    score = 0.7 * saturate(len(kept), half) + 0.3 * saturate(len(loose), 1.5)
    return score, f"links kept from the fact: {[' + '.join(pair) for pair in sorted(kept)[:4]]}"
