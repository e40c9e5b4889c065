"""The cast is stable: named characters recur, and those of the opening are still there at the end."""

import re
from collections import Counter

from judgec.kit import STOPWORDS, Case, Verdict, saturate

CAPITAL = re.compile(r"\b[A-Z][a-z]{2,}\b")
PERSONS = (frozenset(("i", "me", "my", "we")), frozenset(("he", "him", "his")), frozenset(("she", "her")), frozenset(("they", "them")))


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    sentences = [s for s in case.answer.sentences if s.specifics and s.lowered not in case.prompt.lowered]
    if len(sentences) < 2:
        return 0.3, "too little story to have a thread"
    casts = [{w for w in CAPITAL.findall(s) if w.lower() not in STOPWORDS} for s in sentences]
    mentions = Counter(name for cast in casts for name in cast)
    cast = {name for name, count in mentions.items() if count > 1 or name.lower() in case.answer.names}
    strays = sorted(name for later in casts[1:] for name in later & cast if mentions[name] == 1)
    third = max(1, len(sentences) // 3)
    opening = {name for early in casts[:third] for name in early}
    returning = sorted(opening & {name for late in casts[-third:] for name in late})
    early_words = {w for s in sentences[:third] for w in s.words}
    late_words = {w for s in sentences[-third:] for w in s.words}
    same_voice = any(person & early_words and person & late_words for person in PERSONS)
    things = {t for s in sentences[:third] for t in s.specifics} & {t for s in sentences[-third:] for t in s.specifics}
    kept = saturate(2 * len(returning) + same_voice + 0.5 * min(len(things), 8), 1.2)
    stable = 1 - saturate(len(strays), 3 + case.answer.word_count / 100)
    return (0.15 + 0.85 * kept) * stable, f"there at both ends: {returning[:4]}; appear once and vanish: {strays[:4]}"
