"""Noticing that a run's rows are unlike those that a judge was measured on."""

import math
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean, median, quantiles

from judgec.evaluation.labelled_set import group_key
from judgec.kit import Text
from judgec.spec.errors import warn
from judgec.spec.rows import Row
from judgec.stats.basics import group_numbers

_FIELDS = ("prompt", "response", "context", "reference")
_FEWEST_ROWS, _MOST_ROWS = 10, 2000
_READ_CHARS = 2000
# The largest gap between two cumulative shares that passes, beyond what sampling explains at one in a thousand.
_TOLERATED_GAP, _SAMPLING = 0.15, 1.95
_COMMON_WORDS, _LEAST_FAMILIAR = 300, 0.4
# Rows that share less of their words than this have no vocabulary to depart from.
_NARROW_FROM = 0.15
_SHAPES = {"single": "single responses", "pair": "pairs", "group": "groups"}


@dataclass(frozen=True)
class Profile:
    """It holds no text: words are known only by short checksums."""

    rows: int
    shape: str
    # For each field, the deciles of its length, and the share of rows up to each.
    deciles: dict[str, list[float]]
    shares: dict[str, list[float]]
    language: str
    # The commonest content words of half of the rows, and their share of the other half's.
    common_words: str
    familiarity: float

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Profile":
        lengths = {name: [_length(row, name) for row in rows] for name in _FIELDS}
        deciles = {name: [round(each) * 1.0 for each in quantiles(own, n=10)] for name, own in lengths.items()}
        # Rows that share a prompt share its words, which new rows will not.
        halves = group_numbers(list(map(group_key, rows))) % 2
        first, second = ([row for row, half in zip(rows, halves, strict=True) if half == side] for side in (0, 1))
        counts = Counter(word for row in first for word in _words(row))
        common = sorted(sorted(counts, key=lambda word: (-counts[word], word))[:_COMMON_WORDS])
        return cls(
            len(rows),
            rows[0].shape,
            deciles,
            {name: [round(each, 3) for each in _shares(lengths[name], deciles[name])] for name in _FIELDS},
            _language(rows),
            " ".join(common),
            round(_familiarity(second, frozenset(common)), 3),
        )


class DriftWatch:
    """Looks at a run's first rows."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._rows: list[Row] = []

    def add(self, row: Row) -> None:
        if row.responses and len(self._rows) < _MOST_ROWS:
            self._rows.append(row)

    def warn(self) -> None:
        if differences := list(self._differences()):
            warn(
                f"These rows look unlike the {self._profile.rows:,} that the judge was measured on: "
                f"{'; '.join(differences)}. Its card may not hold here. A run with --agreement measures it afresh."
            )

    def _differences(self) -> Iterator[str]:
        rows, profile = self._rows, self._profile
        if rows and rows[0].shape != profile.shape:
            yield f"they are {_SHAPES[rows[0].shape]}, not {_SHAPES[profile.shape]}"
        if len(rows) < _FEWEST_ROWS:
            return
        tolerated = _TOLERATED_GAP + _SAMPLING * math.sqrt(1 / len(rows) + 1 / profile.rows)
        for name in _FIELDS:
            lengths, deciles = [_length(row, name) for row in rows], profile.deciles[name]
            gaps = (abs(now - then) for now, then in zip(_shares(lengths, deciles), profile.shares[name], strict=True))
            usual, was = median(lengths), deciles[len(deciles) // 2]
            if max(gaps) > tolerated and not 2 / 3 < (usual + 1) / (was + 1) < 3 / 2:
                yield f"the usual {name} has {usual:,.0f} characters, not {was:,.0f}"
        usual_share = _LEAST_FAMILIAR * profile.familiarity * (profile.familiarity >= _NARROW_FROM)
        if (language := _language(rows)) and profile.language and language != profile.language:
            yield f"their language is {language}, not {profile.language}"
        elif _familiarity(rows, frozenset(profile.common_words.split())) < usual_share:
            yield "they use other words"


def _length(row: Row, name: str) -> int:
    return len(row.responses[0] if name == "response" else getattr(row, name))


def _shares(lengths: Sequence[int], deciles: Sequence[float]) -> list[float]:
    counts = Counter(bisect_left(deciles, length) for length in lengths)
    return list(accumulate(counts[at] / len(lengths) for at in range(len(deciles))))


def _words(row: Row) -> set[str]:
    text = Text(f"{row.prompt[:_READ_CHARS]} {row.responses[0][:_READ_CHARS]}")
    return {f"{zlib.crc32(word.encode('utf-8', 'replace')) % 16**5:05x}" for word in text.keywords}


def _familiarity(rows: Sequence[Row], common: frozenset[str]) -> float:
    return fmean([len(own & common) / len(own) for own in map(_words, rows) if own] or [0.0])


def _language(rows: Sequence[Row]) -> str:
    known = Counter(filter(None, (Text(row.responses[0][:_READ_CHARS]).language for row in rows)))
    return next((language for language, count in known.most_common(1) if 2 * count > len(rows)), "")
