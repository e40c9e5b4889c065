"""No stretch of the text is telegraphic, clipped, rambling, scrambled or crowded by long words."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, ramp

LINKS = frozenset(("and", "then", "so", "also", "but"))
DETERMINERS = frozenset(("the", "an", "your", "their", "our", "my"))
CANNOT_FOLLOW = frozenset("the a an of to is are was were at it they .".split())
NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{2,}")
NOISE = re.compile(r"[,;]{2,}|[!?]{3,}|\b[a-z][A-Z][a-z][A-Z]")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.core
    sentences = [s for s in text.sentences if s.words]
    if not sentences or not text.words:
        return 0.5, "no prose to read"
    # Each aspect is read from its worst stretch, so that clean text elsewhere cannot hide it.
    windows = [text.words[i:i + 10] for i in range(max(1, text.word_count - 9))]
    bare = max(sum(word not in STOPWORDS for word in s.words) * (not s.vocabulary & STOPWORDS and s[0].islower()) for s in sentences)
    clashes = [f"{a} {b}" for s in sentences for a, b in zip(s.words, s.words[1:] + (".",)) if a in DETERMINERS and b in CANNOT_FOLLOW]
    factors = {
        "telegraphic wording": 0.2 + 0.8 * ramp(bare, 4, 1),
        "clipped words": 0.1 + 0.9 * ramp(max(len({w for w in window if NO_VOWEL.fullmatch(w)}) for window in windows), 4, 1),
        "long words": 0.05 + 0.95 * ramp(max(sum(max(0, len(w) - 8) for w in window if w.isalpha()) for window in windows), 40, 2),
        "rambling": 0.1 + 0.9 * ramp(max(s.word_count + 3 * sum(w in LINKS for w in s.words) for s in sentences), 90, 18),
        "word order": 0.3 ** len(clashes),
        "noise": 0.7 ** len(NOISE.findall(text)),
    }
    score = 1.0
    for value in factors.values():
        score *= value
    return score, f"weakest aspect: {min(factors, key=factors.get)} ({min(factors.values()):.2f}); odd pairs {clashes[:3]}"
