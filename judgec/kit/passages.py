"""Picking, from a source of any length, the few sentences that bear on a claim."""

import math
from bisect import bisect_left
from collections import Counter

from judgec.kit.lazy import lazy, once_per_text, pattern
from judgec.kit.text import Text

_LONGEST_PASSAGE = 70
_MOST_REMEMBERED = 500
_MOST_PASSAGES_PER_TERM, _MOST_CANDIDATES = 100, 24
# What a term is still worth once a picked passage has it.
_WHEN_COVERED = 0.2
_FOR_A_NEIGHBOUR, _FOR_A_NUMBER = 0.3, 2


class Passages:
    """A source's sentences and lines of code, by their terms. Overlong sentences are cut into overlapping parts."""

    def __init__(self, source: Text) -> None:
        code = [line for block in source.code_blocks for line in Text(block.code).lines]
        self.all = [part for each in dict.fromkeys([*source.sentences, *code]) for part in _parts(each)]
        self._sizes = [max(1, each.word_count, len(each) // 12) for each in self.all]
        self._picked: dict[tuple[str, int], tuple[int, ...]] = {}
        self._holding: dict[str, list[int]] = {}
        for at, passage in enumerate(self.all):
            for term in terms(passage):
                self._holding.setdefault(term, []).append(at)

    def has(self, term: str) -> bool:
        return term in self._holding

    def are_close(self, first: str, second: str) -> bool:
        """Whether two terms are ever within three content words of each other."""
        return (first, second) in self._neighbours or (second, first) in self._neighbours

    def copied_share(self, claim: Text) -> float:
        """The share of its runs of three words that the source has too."""
        runs = _runs(claim)
        return sum(run in self._runs for run in runs) / max(1, len(runs))

    def mentions(self, name: str) -> bool:
        """A name also counts in another form, as "Italian" for "Italy", or as the initials of words."""
        root = name[: max(4, len(name) - 3)]
        at = bisect_left(self._words, root)
        return "".join(self._words[at : at + 1]).startswith(root) or (len(name) <= 4 and name in self._initials)

    def same_as(self, claim: Text) -> Text | None:
        """The passage that says just this. A part of one will not do: the rest may deny or limit it."""
        return self._by_wording.get(_wording(claim))

    @lazy
    def _neighbours(self) -> frozenset[tuple[str, str]]:
        words = [word[:5] for each in self.all for word in each.stems]
        return frozenset(pair for gap in (1, 2, 3) for pair in zip(words, words[gap:], strict=False))

    @lazy
    def _runs(self) -> frozenset[tuple[str, ...]]:
        return frozenset(run for each in self.all for run in _runs(each))

    @lazy
    def _words(self) -> list[str]:
        return sorted({part for each in self.all for part in pattern(r"[^\W_]++").findall(each.lowered)})

    @lazy
    def _initials(self) -> str:
        return "".join(pattern(r"\b[A-Z]").findall(" ".join(self.all))).lower()

    @lazy
    def _by_wording(self) -> dict[str, Text]:
        return {_wording(each): each for each in self.all}

    def _weight(self, term: str) -> float:
        return math.log(1 + len(self.all) / len(self._holding[term])) * (1 if term[0].isalpha() else _FOR_A_NUMBER)

    def best(self, claim: Text, words: int) -> tuple[int, ...]:
        """The places of passages with about so many words in all, best first. Each adds most to those before it."""
        if (claim, words) not in self._picked:
            if len(self._picked) >= _MOST_REMEMBERED:
                self._picked.clear()
            self._picked[claim, words] = tuple(self._pick(claim, words))
        return self._picked[claim, words]

    def _pick(self, claim: Text, words: int) -> list[int]:
        worth = {term: self._weight(term) for term in sorted(terms(claim)) if term in self._holding}
        # Where every term is common, the passages that have the rarest are enough to look at.
        totals: dict[int, float] = {}
        for term, weight in worth.items():
            for at in self._holding[term][:_MOST_PASSAGES_PER_TERM]:
                totals[at] = totals.get(at, 0.0) + weight
        near = sorted(totals, key=totals.__getitem__, reverse=True)[:_MOST_CANDIDATES] or [0]
        held = {at: sorted(terms(self.all[at]) & worth.keys()) for at in near if self.all}
        picked: list[int] = []
        while held:
            gains = Counter[int]()
            for at in picked:
                gains.update({at - 1: _FOR_A_NEIGHBOUR, at + 1: _FOR_A_NEIGHBOUR})
            ranked = [
                ((sum(map(worth.__getitem__, held.get(at, ()))) + gains[at]) / self._sizes[at] ** 0.2, -at)
                for at in {*held, *gains}.difference(picked)
                if 0 <= at < len(self.all) and (not picked or self._sizes[at] <= words)
            ]
            if not ranked:
                break
            picked.append(at := -max(ranked)[1])
            words -= self._sizes[at]
            for term in held.get(at, ()):
                worth[term] *= _WHEN_COVERED
        return picked

    def joined(self, places: tuple[int, ...]) -> Text:
        if len(places) == 1:
            return self.all[places[0]]
        return Text(" ".join(self.all[at] for at in sorted(places)))


@once_per_text
def terms(text: Text) -> frozenset[str]:
    """Keywords cut short, so that "delivery" finds "deliver", and numbers by their value."""
    stems = (part for word in text.keywords for part in word.split("-") if part and not part[0].isdigit())
    return frozenset([*(stem[:5] for stem in stems), *map(str, text.numbers)])


@once_per_text
def passages_of(source: Text) -> Passages:
    return Passages(source)


def _runs(text: Text) -> list[tuple[str, ...]]:
    return list(zip(text.words, text.words[1:], text.words[2:], strict=False))


def _wording(text: Text) -> str:
    return "".join(text.lowered.split()).rstrip(".!")


def _parts(sentence: Text) -> list[Text]:
    words, half = sentence.split(), _LONGEST_PASSAGE // 2
    if len(words) <= _LONGEST_PASSAGE:
        return [sentence]
    return [Text(" ".join(words[at : at + _LONGEST_PASSAGE])) for at in range(0, len(words) - half, half)]
