"""Each part of the complaint is met by a real sentence that goes beyond repeating it."""

import re

from judgec.kit import STOPWORDS, Case, Text, Verdict, saturate, share

CLAUSE = re.compile(r"[.!?;\n]+|\b(?:and|but|also)\b")


def is_prose(sentence: Text) -> bool:
    """A heap of keywords lacks the small words that hold a sentence together."""
    glue = sum(word in STOPWORDS or "'" in word for word in sentence.words)
    return glue >= max(1, 0.2 * sentence.word_count)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    clauses = [Text(part.strip()) for part in CLAUSE.split(case.prompt)]
    parts = [part for part in clauses if part.specifics][:12]
    if not parts or not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if is_prose(s)]
    earned, missed = 0.0, []
    for part in parts:
        best = max((share(part.specifics, s.specifics) ** 0.5
                    * (0.5 + 0.5 * saturate(len(s.specifics - case.prompt.keywords), 1))
                    for s in sentences), default=0.0)
        if not best:
            missed.append(part[:60])
        earned += len(part.specifics) * best
    coverage = earned / sum(len(part.specifics) for part in parts)
    return coverage ** 0.7, f"parts not taken up: {missed[:3]}"
