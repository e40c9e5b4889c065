"""The cast stays stable: named characters recur, and strangers do not keep taking over."""

import re
from collections import Counter

from judgec.kit import STOPWORDS, Case, Verdict, saturate

CAPITAL = re.compile(r"\b[A-Z][a-z]{2,}\b")
LOWER = re.compile(r"\b[a-z]{3,}\b")
TITLES = frozenset("sir mrs miss captain doctor lady lord king queen".split())


def judge(case: Case) -> Verdict:
    story = case.answer
    if not case.response.words:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    if len(story.sentences) < 2:
        return 0.0, "too short to sustain a cast"
    ordinary = set(LOWER.findall(case.response)) | STOPWORDS | TITLES
    mentions = Counter(w.lower() for w in CAPITAL.findall(story) if w.lower() not in ordinary)
    cast, strangers = set(), []
    for index, sentence in enumerate(story.sentences):
        here = {w.lower() for w in CAPITAL.findall(sentence)} - ordinary
        if index and cast and not here & cast:
            strangers.extend(sorted(n for n in here if n in story.names or sentence.words[0] == n))
        cast |= here
    passing = [n for n in strangers if mentions[n] == 1]
    half = len(story.words) // 2
    lasting = sorted(cast & set(story.words[:half]) & set(story.words[half:]))
    thread = set(story.stems[:len(story.stems) // 2]) & set(story.stems[len(story.stems) // 2:]) & story.specifics
    anchor = 0.3 + 0.7 * saturate(2 * len(lasting) + min(len(thread), 2), 1)
    score = anchor * (1 - saturate(len(passing), 1.5 + len(lasting))) * (1 - case.response.repetition)
    return score, f"lasting characters: {lasting[:4]}; appear from nowhere and vanish: {passing[:5]}"
