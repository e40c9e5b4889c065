"""Sentences pick up people or things already in the story; each one that starts afresh costs something."""

from judgec.kit import Case, Verdict, saturate

PRONOUNS = frozenset("he she they him her his their them i my me we our you your".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    sentences = [s for s in case.answer.sentences
                 if s.specifics and s.lowered not in case.prompt.lowered and (s.word_count < 7 or len(s.stems) < 0.9 * s.word_count)]
    if len(sentences) < 2:
        return 0.3, "too little story to have a thread"
    seen, links = set(sentences[0].specifics), []
    for sentence in sentences[1:]:
        old = sentence.specifics & seen
        strangers = [name for name in sentence.names if name not in PRONOUNS and not any(name.startswith(t) for t in old)]
        carried = 0.65 if PRONOUNS.intersection(sentence.words[:2]) else 0.25 if PRONOUNS & sentence.vocabulary else 0.0
        link = 1 - (1 - carried) * (1 - saturate(min(len(old), 4), 0.6))
        links.append((link * 0.85 ** len(strangers), str(sentence)))
        seen.update(sentence.specifics)
    return sum(link for link, _ in links) / len(links), f"least connected: {min(links)[1][:100]!r}"
