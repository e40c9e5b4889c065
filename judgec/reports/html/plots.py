"""The geometry of plots. Templates draw them, so that they follow the theme and their text can be searched."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from judgec.stats.agreement import spearman
from judgec.stats.basics import Estimate, Floats

SCORE_BINS = 20

_MOST_STEPS = 6
_MOST_COMPARED = 30
_NAME_CHARS, _HEAD_CHARS = 24, 7


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float
    is_percent: bool = False

    @classmethod
    def covering(cls, values: Iterable[Estimate | float | None], *, is_percent: bool = False) -> "Axis":
        """An axis with round ends that holds every value, and the bounds of every estimate."""
        flat = [one for each in values for one in (each if isinstance(each, Estimate) else (each,)) if one is not None]
        low, high = min(flat, default=0.0), max(flat, default=1.0)
        span = high - low if high - low > 1e-9 * max(1.0, abs(high)) else abs(high) or 1.0
        unit = 10.0 ** math.floor(math.log10(span / _MOST_STEPS))
        step = next(unit * size for size in (1, 2, 5, 10) if span / (unit * size) <= _MOST_STEPS + 1e-9)
        first = math.floor(low / step + 1e-9)
        return cls(first * step, max(first + 1, math.ceil(high / step - 1e-9)) * step, step, is_percent)

    def at(self, value: float) -> float:
        """How far along the value lies, in percent."""
        return round(100 * min(1.0, max(0.0, (value - self.low) / (self.high - self.low))), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Positions, with their labels."""
        count = round((self.high - self.low) / self.step)
        values = (round(self.low + self.step * number, 9) + 0.0 for number in range(count + 1))
        return [(self.at(value), f"{100 * value:g}%" if self.is_percent else f"{value:g}") for value in values]


UNIT = Axis(0.0, 1.0, 0.25)


class Histogram(NamedTuple):
    axis: Axis
    counts: Sequence[int]

    @classmethod
    def of(cls, values: Floats, axis: Axis, bins: int = SCORE_BINS) -> "Histogram":
        counts, _ = np.histogram(np.clip(values, axis.low, axis.high), bins, (axis.low, axis.high))
        return cls(axis, counts.tolist())

    def edge(self, number: int) -> float:
        return self.axis.low + (self.axis.high - self.axis.low) * number / len(self.counts)


def told_apart(name: str, everyone: Iterable[str]) -> str:
    """The name, cut to fit a plot, but with the part in which it differs from the most alike of the others."""
    if len(name) <= _NAME_CHARS:
        return name
    shared = max((len(commonprefix([name, other])) for other in everyone if other != name), default=0)  # noqa: RUF071
    if shared < _NAME_CHARS - 4:
        return f"{name[: _NAME_CHARS - 1]}…"
    room = _NAME_CHARS - _HEAD_CHARS - 2
    start = min(shared - room // 2, len(name) - room)
    return f"{name[:_HEAD_CHARS]}…{name[start : start + room]}" + "…" * (start + room < len(name))


def score_bin(score: float) -> int:
    return min(SCORE_BINS - 1, max(0, int(score * SCORE_BINS + 1e-9)))


class Agreement(NamedTuple):
    """Rank correlations between programs; None where one of the two is constant."""

    files: list[str]
    cells: list[list[float | None]]
    responses: int
    left_out: int


def program_agreement(files: Sequence[str], scores: Sequence[Sequence[float | None]]) -> Agreement | None:
    """`scores` is responses by programs. None if there is nothing to compare."""
    if len(files) < 2 or not scores:
        return None
    columns = np.array(scores, dtype=float).T[:_MOST_COMPARED]
    cells: list[list[float | None]] = [[None] * len(columns) for _ in columns]
    for first, second in zip(*np.tril_indices(len(columns)), strict=True):
        cells[first][second] = cells[second][first] = spearman(columns[first], columns[second])
    if sum(cells[at][at] is not None for at in range(len(cells))) < 2:
        return None
    return Agreement(list(files[:_MOST_COMPARED]), cells, len(scores), len(files) - len(columns))
