"""Penalises actions handed to a different named actor, invented figures and material the source lacks."""

import re

from judgec.kit import STOPWORDS, Case, Verdict, share, stem

TOKEN = re.compile(r"[^\W\d_]+|[,;:]")
HELPERS = frozenset(("was", "were", "is", "are", "has", "have", "had", "will", "also", "then"))


def roles(text):
    """Maps each action word to the capitalised words directly before it."""
    found = {}
    for sentence in text.sentences:
        actor = set()
        for token in TOKEN.findall(sentence):
            word = token.lower()
            if token[0].isupper() and word not in STOPWORDS:
                actor.add(stem(word))
            elif word not in HELPERS:
                if actor and word.isalpha() and word not in STOPWORDS:
                    found.setdefault(stem(word), []).append(actor)
                actor = set()
    return found


def judge(case: Case) -> Verdict:
    text, source = case.response.plain, case.source
    if case.response.is_blank:
        return 0.0, "blank response"
    if source.is_blank or not source.is_english or not text.is_english:
        return None
    truth = roles(source)
    swaps = sorted({f"{' '.join(sorted(actor))} {action}" for action, actors in roles(text).items() for actor in actors
                    if action in truth and not any(actor & real for real in truth[action])})
    figures = sorted(text.numbers - source.numbers)
    grounded = share(text.keywords, source.keywords) if text.keywords else 1.0
    score = grounded * 0.55 ** len(swaps) * 0.7 ** len(figures)
    return score, f"wrong actor: {swaps[:3]}; new figures: {figures[:3]}; new words: {sorted(text.keywords - source.keywords)[:5]}"
