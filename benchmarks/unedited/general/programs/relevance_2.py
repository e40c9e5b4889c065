"""The answer's new information sits in real sentences tied to the prompt, directly or through an earlier one."""

from judgec.kit import STOPWORDS, Case, Text, Verdict, ramp, saturate


def is_heap(sentence: Text) -> bool:
    glue = sum(word in STOPWORDS for word in sentence.words) / max(1, sentence.word_count)
    closed = sentence.rstrip("\"'”’) ").endswith((".", "!", "?", ":"))
    return sentence.word_count >= 4 and glue < 0.2 and (not closed or (not glue and sentence[:1].islower()))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    topic = case.prompt.specifics or case.prompt.keywords
    if not topic or not case.prompt.is_english or not case.response.is_english:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    parts = [s for s in case.answer.sentences if s.words in listed or not is_heap(s)]
    seen, thread, touched = set(case.prompt.keywords), set(), set()
    relevant, total, previous = 0.0, 0, 0.0
    for part in parts + [Text(block.code) for block in case.response.code_blocks]:
        new = part.specifics - seen
        if not new:
            continue
        hits = part.keywords & topic
        previous = max(ramp(len(hits), 0, min(2, len(topic))), 0.8 * saturate(len(part.specifics & thread), 1), 0.5 * previous)
        if hits:
            thread |= new
        seen |= new
        touched |= hits
        relevant += previous * len(new)
        total += len(new)
    if not total:
        return 0.0, "adds nothing to the prompt's own words"
    anchor = saturate(len(touched), min(2.0, 0.2 * len(topic)))
    score = (relevant / total) ** 0.5 * anchor * (0.6 + 0.4 * saturate(relevant, 4))
    return score, f"{relevant / total:.0%} of the new information is tied to the prompt, through {sorted(touched)[:5]}"
