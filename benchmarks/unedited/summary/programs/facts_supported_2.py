"""Whole capitalised names and quantities with their units are matched to the source, with part credit for near matches."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, stem

NAME = re.compile(r"\b[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)*")
WORD = re.compile(r"[^\W\d_]+")
LABELS = frozenset(("summary", "key", "points", "overview", "mr", "mrs", "ms", "dr"))


def figure_credit(quantity, source):
    gaps = [abs(q.value - quantity.value) / max(abs(q.value), 1e-9) for q in source.quantities
            if q.unit == quantity.unit or not q.unit or not quantity.unit]
    gap = min(gaps, default=1.0)
    if gap < 1e-6 or quantity.value in source.numbers:
        return 1.0
    return 0.5 if gap < 0.05 and quantity.unit else 0.0


def judge(case: Case) -> Verdict:
    source, text = case.source, case.response.plain
    if case.response.is_blank:
        return 0.0, "blank response"
    if source.is_blank:
        return None
    known = {stem(word) for word in WORD.findall(source.lowered)}
    credits = {f"{q.value:g} {q.unit}".strip(): figure_credit(q, source) for s in text.sentences for q in s.quantities}
    for sentence in text.sentences:
        for match in NAME.finditer(sentence):
            parts = [w for w in match.group().lower().split() if w not in STOPWORDS and w not in LABELS]
            if match.start() == 0 and (len(parts) < 2 or all(stem(w) in known for w in parts[1:])):
                continue  # the capital may only mark the start of the sentence
            if parts:
                credits[match.group()] = (sum(stem(w) in known for w in parts) / len(parts)) ** 2
    if not credits:
        return 1.0, "no names or figures to check"
    score = (sum(credits.values()) / len(credits) + min(credits.values())) / 2
    return score, f"unmatched: {sorted(item for item, credit in credits.items() if credit < 1)[:5]}"
