"""Each request has its key terms taken up in real statements that add something of their own."""

from judgec.kit import STOPWORDS, Case, Text, Verdict, ramp, requests_in, saturate, share, stem

TASK_WORDS = frozenset(stem(w) for w in "write explain describe give tell list name please help short brief provide ask".split())


def is_statement(sentence: Text, prompt: Text) -> bool:
    """Not a copy of the prompt, nor a bare string of its terms."""
    closed = sentence.rstrip("\"'”’) ").endswith((".", "!", "?", ":"))
    glue = sum(word in STOPWORDS for word in sentence.words) / max(1, sentence.word_count)
    heap = sentence.word_count >= 4 and glue < 0.2 and (not closed or (not glue and sentence[:1].islower()))
    return not heap and sentence.lowered not in prompt.lowered


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.prompt.is_english or not case.response.is_english:
        return None
    topic = case.prompt.keywords - TASK_WORDS
    if not topic:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    parts = [s for s in case.answer.sentences if s.words in listed or is_statement(s, case.prompt)]
    parts += [Text(block.code) for block in case.response.code_blocks]
    parts = [p for p in parts if p.specifics - case.prompt.keywords or p.numbers - case.prompt.numbers]
    if not parts:
        return 0.0, "no statement goes beyond the prompt"
    said = frozenset().union(*(part.keywords for part in parts))
    added = frozenset().union(*(part.specifics for part in parts if part.keywords & topic)) - topic
    asks = [request.keywords - TASK_WORDS for request in requests_in(case.prompt)]
    asks = [ask for ask in asks if ask] or [topic]
    met = sum(ramp(share(ask, said), 0, 0.8) for ask in asks) / len(asks)
    coverage = 0.65 * met + 0.35 * saturate(len(topic & said), 2)
    score = 0.03 + 0.97 * coverage * (0.5 + 0.5 * saturate(len(added), 1))
    return score, f"takes up {sorted(topic & said)[:5]}, misses {sorted(topic - said)[:5]}, adds {len(added)} terms"
