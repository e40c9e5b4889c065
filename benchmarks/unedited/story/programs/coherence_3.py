"""Wherever the story is cut in two, the parts share people and things; a cut with nothing across it is a broken thread."""

from itertools import accumulate

from judgec.kit import Case, Verdict, saturate

PERSONS = (frozenset(("i", "me", "my")), frozenset(("he", "him", "his")), frozenset(("she", "her")))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    sentences = [s for s in case.answer.sentences
                 if s.specifics and s.lowered not in case.prompt.lowered and (s.word_count < 7 or len(s.stems) < 0.9 * s.word_count)]
    if len(sentences) < 2:
        return 0.3, "too little story to have a thread"
    first, last = {}, {}
    for position, sentence in enumerate(sentences):
        voices = {f"#{i}" for i, person in enumerate(PERSONS) if person & sentence.vocabulary}
        for term in sentence.specifics | voices:
            first.setdefault(term, position)
            last[term] = position
    changes = [0] * len(sentences)
    for term, start in first.items():
        changes[start] += 1
        changes[last[term]] -= 1
    cuts = []
    for position, threads in enumerate(list(accumulate(changes))[:-1]):
        smaller_side = min(position + 1, len(sentences) - position - 1)
        cuts.append((saturate(threads, 0.7 * smaller_side ** 0.7), position))
    weakest, position = min(cuts)
    score = 0.7 * sum(strength for strength, _ in cuts) / len(cuts) + 0.3 * weakest
    return score, f"the thread is thinnest before {sentences[position + 1][:80]!r}"
