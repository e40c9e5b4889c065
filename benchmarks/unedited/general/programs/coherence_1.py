"""Each real sentence picks up a specific term from the sentences just before it; a heap of keywords links to nothing."""

from judgec.kit import STOPWORDS, Case, Text, Verdict, saturate

BACK = frozenset(("it", "its", "this", "these", "they", "he", "she", "his", "her", "their"))


def is_heap(sentence: Text) -> bool:
    glue = sum(word in STOPWORDS for word in sentence.words) / max(1, sentence.word_count)
    return sentence.word_count >= 4 and glue < 0.3 and sentence[-1].isalnum()


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    sentences = [s for s in case.answer.sentences if s.specifics and (s.words in listed or not is_heap(s))]
    if len(sentences) < 2:
        return (0.6, "one statement or code, so no links to check") if sentences or case.response.code_blocks else (0.2, "no statement to follow")
    seen, links = set(sentences[0].specifics), []
    for index in range(1, len(sentences)):
        sentence = sentences[index]
        terms = sentence.specifics
        near = terms & (sentences[index - 1].specifics | sentences[max(0, index - 2)].specifics)
        far = (terms & seen) - near
        on_topic = bool((terms & case.prompt.keywords) - seen)
        strength = len(near) + 0.5 * len(far) + 0.2 * on_topic + (0.15 if BACK.intersection(sentence.words[:2]) else 0)
        links.append((saturate(strength, 0.5) * (1.0 if terms - seen else 0.5), str(sentence)))
        seen |= terms
    return sum(link for link, _ in links) / len(links), f"least connected: {min(links)[1][:80]!r}"
