"""The response's dense, connected statements say enough, measured against how much the prompt calls for."""

from collections import Counter

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, items_requested, ramp, requests_in, saturate

OPEN = Phrases("how do", "how can", "how should", "how to", "how does", "why", "explain", "describe", "compare", "write", "plan")
CLOSED = Phrases("who", "when", "where", "which", "how many", "how much", "yes or no", "one word", "one sentence")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    need = 13.0 if OPEN.found(case.prompt) else 5.0 if CLOSED.found(case.prompt) else 10.0
    need += 3 * min(4, max(0, len(requests_in(case.prompt)) - 1))
    need = max(need, 2.0 * min(15, items_requested(case.prompt) or 0))
    listed = {item.plain.words for item in case.response.bullets}
    sentences = [s for s in case.answer.sentences if s.words]
    uses = Counter(term for s in sentences if s.vagueness < 0.3 for term in s.specifics)
    seen, amount = set(case.prompt.keywords), 0.0
    for index, sentence in enumerate(sentences):
        is_item = sentence.words in listed
        if index and not is_item and not sentence.vocabulary & STOPWORDS and sentence[-1].isalnum():
            continue  # a bare string of keywords
        tied = not index or is_item or sentence.specifics & case.prompt.specifics or any(uses[t] > 1 for t in sentence.specifics)
        dense = ramp(len(sentence.specifics) / sentence.word_count, 0.15, 0.4) * ramp(sentence.vagueness, 0.5, 0.2)
        amount += len(sentence.specifics - seen) * dense * (1.0 if tied or sentence.quantities or sentence.names else 0.1)
        seen |= sentence.specifics
    amount += len(Text(" ".join(block.code for block in case.response.code_blocks)).specifics - seen)
    return saturate(amount, need), f"{amount:.0f} pieces of connected information, where the prompt calls for at least {need:.0f}"
