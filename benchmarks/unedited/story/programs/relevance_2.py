"""The premise is set up early and is still in play later in the story."""

from judgec.kit import Case, Verdict, saturate, share, stem

TASK = frozenset(stem(w) for w in "write tell story short tale prompt wp words someone".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    premise = case.prompt.specifics - TASK
    if not premise:
        return None
    sentences = [s for s in case.answer.sentences
                 if s.specifics and share(s.keywords, case.prompt.keywords) <= 0.8
                 and (s.word_count < 6 or len(s.stems) <= 0.88 * s.word_count)]
    if not sentences:
        return 0.0, "no story beyond the prompt"
    count = min(3, len(sentences))
    parts = [set() for _ in range(count)]
    for position, sentence in enumerate(sentences):
        parts[position * count // len(sentences)].update(sentence.specifics & premise)
    half = max(0.4, min(2.0, len(premise) / 6))
    presence = [saturate(len(part), half) for part in parts]
    sustained = sum(presence) / max(2, count)
    breadth = share(premise, {term for part in parts for term in part})
    return 0.65 * sustained + 0.35 * breadth ** 0.7, f"premise words in each part: {[sorted(part)[:4] for part in parts]}"
