"""Most of the answer's information lies in real sentences tied to the prompt, directly or through earlier ones."""

from judgec.kit import Case, Text, Verdict, saturate


def is_heap(s: Text) -> bool:
    return s.word_count >= 4 and s[-1].isalnum() and len(s.stems) > 0.7 * s.word_count


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt.keywords or not case.prompt.is_english or not case.response.is_english:
        return None
    topic = case.prompt.specifics or case.prompt.keywords
    items = {item.words for item in case.response.bullets}
    parts = [s for s in case.answer.sentences if s.words in items or not is_heap(s)]
    parts += [Text(block.code.replace("_", " ")) for block in case.response.code_blocks]
    seen, thread, touched = set(case.prompt.keywords), set(), set()
    relevant, total, previous = 0.0, 0, 0.0
    for part in parts:
        fresh = part.specifics - seen
        hits = part.keywords & topic
        direct = min(1.0, len(hits) / min(3, len(topic)))
        tie = max(direct, 0.8 * saturate(len(part.specifics & thread), 1), 0.7 * previous)
        if tie >= 0.5:
            thread |= fresh
        relevant += tie * len(fresh)
        total += len(fresh)
        seen |= fresh
        touched |= hits
        previous = tie
    if not total:
        return 0.0, "adds nothing to the prompt"
    anchored = saturate(len(touched), min(2.0, len(topic) / 6))
    score = (0.05 + 0.95 * anchored * relevant / total) * saturate(total, 1)
    return score, f"{relevant:.1f} of {total} new terms are tied to the prompt, through {sorted(touched)[:5]}"
