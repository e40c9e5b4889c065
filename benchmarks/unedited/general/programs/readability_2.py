"""Starts from the hardest sentence's reading ease, and charges each slip in mechanics wherever it occurs."""

import re

from judgec.kit import Case, Verdict, ramp

DANGLING = re.compile(r"\b(?:the|an|and|or|your|their)[.!?](?:\s|$)|\b(?:the|an) (?:the|an|of|is|are|and) ")
NOISE = re.compile(r"[,;]{2,}|[!?]{3,}|\.{5,}|\b[a-z][A-Z][a-z][A-Z]")
CLIPPED = re.compile(r"(?<![\w'’./-])(?!(?:km|kg|mg|ml|cm|mm|vs|ms|ft|lbs?)\b)(?:[b-df-hj-np-tv-xz]{2,}|ur|u|b4)(?= )")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.core
    sentences = [s for s in text.sentences if s.words]
    if not sentences:
        return 0.5, "no prose to read"
    full = [s for s in sentences if s.word_count >= 4]
    # The hardest sentence sets the level, so that adding easy ones earns nothing.
    ease = min((s.reading_ease for s in full), default=70.0)
    load = max(s.sentence_load for s in sentences)
    level = (0.05 + 0.95 * ramp(ease, -110, 75)) * (0.05 + 0.95 * ramp(load, 85, 15))
    lower = [s[:25] for s in sentences if s[0].islower() and s.word_count >= 3]
    unclosed = [s[-25:] for s in sentences if s.word_count >= 10 and s[-1].isalnum()]
    broken = DANGLING.findall(text)
    noise = NOISE.findall(text) + sorted(set(CLIPPED.findall(text)))[1:]
    slips = len(lower) + len(unclosed) + 3 * len(broken) + 0.7 * len(noise)
    score = level * 0.65 ** (slips / max(1.0, case.substance / 60))
    return score, f"hardest ease {ease:.0f}, heaviest load {load:.0f}; slips: {(broken + noise + lower + unclosed)[:4]}"
