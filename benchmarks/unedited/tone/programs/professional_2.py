"""The writing is composed: capitalised and punctuated, without shouting, exclamations or emoji."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, ramp, saturate

CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
OUTBURST = re.compile(r"[!?]{2,}|\.{3,}|[:;]-?[)(DP](?!\w)")
SMALL_I = re.compile(r"(?<!\S)i(?=[ '’])")


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    prose = text.plain
    # Short capitals are usually acronyms, unless they are everyday words.
    shouted = [w for w in CAPITALS.findall(prose) if (w.lower() in STOPWORDS and w not in ("AM", "IT", "US")) or len(w) > 5]
    outbursts = OUTBURST.findall(prose)
    uncapitalised = [s[:25] for s in text.sentences if s[:1].islower() and s not in text.bullets]
    exclaimed = sum("!" in s for s in text.sentences)
    unfinished = len(text.lines) == 1 and not prose.strip().endswith((".", "!", "?", '"', ")"))
    faults = len(shouted) + 1.5 * len(outbursts) + len(uncapitalised) + len(SMALL_I.findall(prose))
    faults += 0.35 * exclaimed + 1.5 * len(text.emoji) + unfinished
    longest = max((s.word_count for s in case.answer.sentences), default=0)
    score = (1 - saturate(faults, 2)) * (0.4 + 0.6 * ramp(longest, 1, 9)) * (1 - text.repetition)
    score *= 0.6 + 0.4 * ramp(text.vagueness, 0.7, 0.0)
    return score, f"shouted: {shouted[:4]}; outbursts: {outbursts[:4]}; uncapitalised: {uncapitalised[:3]}; emoji: {len(text.emoji)}"
