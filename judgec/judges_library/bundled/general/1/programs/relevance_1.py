"""Real statements in the answer take up the terms of each request and add something of their own."""

from judgec.kit import Case, Text, Verdict, requests_in, saturate, share


def is_heap(s: Text) -> bool:
    return s.word_count >= 4 and s[-1].isalnum() and len(s.stems) > 0.7 * s.word_count


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.keywords or not case.prompt.is_english or not case.response.is_english:
        return None
    items = {item.words for item in case.response.bullets}
    parts = [s for s in case.answer.sentences if s.words in items or not is_heap(s)]
    parts += [Text(block.code.replace("_", " ")) for block in case.response.code_blocks]
    parts = [part for part in parts if part.specifics - case.prompt.keywords]
    said = {term for part in parts for term in part.keywords}
    new = {term for part in parts for term in part.specifics} - case.prompt.keywords
    topic = case.prompt.specifics or case.prompt.keywords
    asks = [ask.specifics for ask in requests_in(case.prompt) if ask.specifics] or [topic]
    by_request = sum(share(ask, said) for ask in asks) / len(asks)
    coverage = 0.7 * by_request + 0.3 * share(topic, said)
    score = (0.08 + 0.92 * coverage**0.8) * saturate(len(new), 1)
    return score, f"takes up {sorted(topic & said)[:5]}, misses {sorted(topic - said)[:5]}, adds {len(new)} terms"
