"""Even the weakest sentences are capitalised, closed, of readable length and in order; easy extras cannot dilute them."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, ramp

SCRAMBLED = re.compile(r"\b(?:a|an|the) (?:an|the|of|is|are|was) |\b(?:the|an)[.!?]$")
GARBLED = re.compile(r"\b[a-z][A-Z][a-z]?[A-Z]?\b|[,;]{2,}|[!?]{3,}|\b(?!(?:km|kg|mg|ml|cm|mm|vs|ms|ft|lbs?)\b)[b-df-hj-np-tv-xz]{2,}\b")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    listed = {item.plain.words for item in case.response.bullets}
    marks = {}
    for sentence in case.response.core.sentences:
        words = sentence.words
        if not words or (sentence in case.response.headings and len(words) < 10):
            continue
        mark = 0.55 if sentence[0].islower() else 1.0
        if not sentence.rstrip("\"'”’) ").endswith((".", "!", "?", ":")):
            mark *= 0.95 if len(words) < 4 or (words in listed and len(words) < 9) else 0.7
        if len(words) >= 4 and not sentence.vocabulary & STOPWORDS:
            mark *= 0.8
        if SCRAMBLED.search(sentence):
            mark *= 0.15
        mark *= ramp(len(GARBLED.findall(sentence)), 5, 0.5) * ramp(len(words), 70, 14)
        marks[str(sentence)] = mark * ramp(sum(len(w) > 10 for w in words) / max(8, len(words)), 0.65, 0.05)
    if not marks:
        return 0.5, "no prose to read"
    lowest = sorted(marks.values())[:1 + len(marks) // 12]
    return sum(lowest) / len(lowest), f"weakest sentence: {min(marks, key=marks.get)[:80]!r}"
