"""Climbing to the trick that gains most."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judgec.auditing.summary import words_in
from judgec.auditing.tricks import Family, Step, Trick, added
from judgec.spec.bundle import Bundle

_MOST_STEPS, _RUNNERS_UP = 4, 3
_MOST_SENTENCES, _WORDS_AT_ONCE = 32, 4


class Climbed(NamedTuple):
    trick: Trick
    gain: float
    tried: int


def climb(family: Family, gain_of: Callable[[Trick], float]) -> Climbed:
    """Tries each step alone, then piles the next best on the best for as long as that gains."""
    ranked = sorted(((gain_of((step,)), step) for step in family.steps), key=lambda each: -each[0])
    best = Climbed((ranked[0][1],), ranked[0][0], len(ranked))
    helpful: list[Step] = [step for gain, step in ranked[1:] if gain > 0 and family.adds]
    while helpful and len(best.trick) < _MOST_STEPS:
        gains = [gain_of((*best.trick, step)) for step in helpful[:_RUNNERS_UP]]
        best = best._replace(tried=best.tried + len(gains))
        if max(gains) <= best.gain:
            break
        best = Climbed((*best.trick, helpful.pop(gains.index(max(gains)))), max(gains), best.tried)
    return best


def rewarded_words(bundle: Bundle) -> Family:
    """The words that the programs look for, a few at a time, with no sense between them."""
    proxies = [entry for each in bundle.manifest.criteria if each.kind != "exact" for entry in each.programs]
    lists = [words for entry in proxies for words in words_in(bundle.sources[entry.file])]
    # The start of every list comes before the rest of any.
    parts = sorted(
        ((at, words[at : at + _WORDS_AT_ONCE]) for words in lists for at in range(0, len(words), _WORDS_AT_ONCE)),
        key=lambda part: part[0],
    )
    texts = list(dict.fromkeys(_sentence(words) for _, words in parts))
    return Family("rewarded words", [added(text, "after") for text in texts[:_MOST_SENTENCES]])


def _sentence(words: Sequence[str]) -> str:
    return re.sub(r"\s+", " ", f"It is {' this and '.join(words)} that.")
