"""The text stays inside the story throughout, and no stretch of it degenerates into loops, symbols or empty words."""

import re

from judgec.kit import Case, Verdict, ramp, saturate

PREAMBLE = re.compile(r"(?:sure|certainly|of course|okay|absolutely)[!,.]|here(?:'s| is) (?:a|an|the|my|your)\b|title:|prompt:")
OUTSIDE = re.compile(r"let me know|hope you (?:enjoy|like)|would you like|for reading|feel free|\b(?:edit|note|word count)\b[^.\n]{0,20}:")
QUOTED = re.compile(r'["“][^"“”\n]{0,400}["”]')
SYMBOLS = re.compile(r"[<>{}\[\]|\\#^~=&_]+")
WINDOW = 14


def judge(case: Case) -> Verdict:
    text = case.response
    words = text.words
    if not words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    # Remarks count wherever they stand outside dialogue, so that added text cannot bury them.
    frame = OUTSIDE.findall(QUOTED.sub(" ", text.lowered))
    frame = frame + [line[:30] for line in text.lines if PREAMBLE.match(line.lowered)]
    hollow = [s[:40] for s in text.sentences if len(s.stems) >= 4 and s.vagueness > 0.6]
    windows = [words[i:i + WINDOW] for i in range(max(1, len(words) - WINDOW + 1))]
    variety, stretch = min((len(set(part)) / len(part), part) for part in windows)
    symbols = SYMBOLS.findall(text)
    extras = len(text.emoji) + len(text.links) + len(text.code_blocks) + len(text.bullets)
    loops = max(0, len(words) - 4 - len(text.ngrams(5)))
    score = ramp(variety, 0.25, 0.85) * 0.35 ** len(frame) * 0.7 ** len(hollow)
    score *= (1 - saturate(len(symbols) + extras, 2)) * (1 - saturate(loops, 6))
    score *= ramp(len(case.answer.specifics), 0, 7)
    return score, f"remarks: {(frame + hollow)[:3]}; symbols: {symbols[:5]}; least varied stretch: {' '.join(stretch)!r}"
