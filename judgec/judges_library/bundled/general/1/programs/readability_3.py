"""Even the hardest sentences are complete and put little load on the reader."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, ramp, saturate

LINKS = frozenset("and but so which whereby whereas although unless while then".split())
UNFINISHED = frozenset("the a an of if and or but who because".split())
NOISE = re.compile(r"[,!?]{2,}|\b[A-Z]{2,}(?: [A-Z]+){2,}\b")


def ease(sentence: Text, label: bool) -> float:
    words = sentence.words
    if words[-1] in UNFINISHED and not sentence.endswith((":", "A.")):
        return 0.1
    load = max(0.0, sentence.grade_level - 5) / 18 * min(1.0, len(words) / 8)
    load += max(0, sum(word in LINKS for word in words) - 2) / 3
    load += 0.15 * sentence.count("(") + 0.7 * len(NOISE.findall(sentence))
    if not label:
        load += 0.7 * sentence[0].islower()
        load += 0.8 * (len(words) > 3 and sum(word in STOPWORDS for word in words) < 0.12 * len(words))
    return 1 / (1 + load * load)


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    labels = {item.words for item in case.response.bullets if item.word_count < 8}
    rated = sorted((ease(s, s.words in labels), s) for s in set(case.response.core.sentences) if s.words)
    if not rated:
        return (0.5 if case.response.code_blocks else 0.0), "no prose to read"
    # The hardest sentences set the score, so that adding easy ones cannot hide them.
    hardest = rated[:1 + len(rated) // 12]
    score = sum(mark for mark, _ in hardest) / len(hardest) * saturate(len(case.answer.specifics), 0.3)
    return score * ramp(case.response.core.repetition, 0.9, 0.1), f"hardest to read: {rated[0][1][:80]!r}"
