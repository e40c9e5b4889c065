"""Win rates and Bradley-Terry ratings from battles between systems."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Floats, Ints, sigmoid

# A rating is 1000 + 400 r, where a gap of 1 in r is odds of ten to one.
CENTRE, POINTS_PER_LOGIT = 1000.0, 400 / np.log(10)

# The penalty 0.25 r^2 keeps an unbeaten system finite. These are its second derivatives, in logits.
_STRENGTH_PENALTY, _LENGTH_PENALTY = 0.5 / np.log(10) ** 2, 0.5
# Gaps in length are rounded to this many steps each way, so that a fit's cost does not grow with the rows.
_LENGTH_STEPS = 20


class Games(NamedTuple):
    """How much each battle counts, and how much of that the first system won."""

    played: Floats
    won: Floats


@dataclass(frozen=True)
class Battles:
    """Which two systems met on which prompt. `length_gap` is the first's characters less the second's."""

    systems: int
    first: Ints
    second: Ints
    prompts: Ints
    length_gap: Floats

    def involving(self, system: int, rival: int | None = None) -> np.ndarray:
        own = (self.first == system) | (self.second == system)
        return np.asarray(own if rival is None else own & self.involving(rival))

    def head_to_head(self, games: Games) -> tuple[Floats, Floats]:
        """(played, won) by the row's system against the column's."""
        cells, size = self.first * self.systems + self.second, self.systems**2
        played, won = (_sums(cells, each, size).reshape(self.systems, self.systems) for each in games)
        return played + played.T, won + (played - won).T

    def ratings(self, games: Games) -> Floats:
        played, won = self.head_to_head(games)
        first, second = np.nonzero(np.triu(played))
        merged = Games(played[first, second], won[first, second])
        strengths = _strengths(self.systems, first, second, np.zeros(len(first)), merged)
        return np.asarray(CENTRE + POINTS_PER_LOGIT * strengths)

    def chances_at_equal_length(self, games: Games) -> Floats:
        """The chance that the row's system beats the column's, with the effect of length taken out.

        All systems share one length term, which leaves each less room to gain by cutting its bad answers short.
        """
        first, second, gap, cell = self._length_cells
        strengths = _strengths(self.systems, first, second, gap, Games(*(_sums(cell, each) for each in games)))
        return sigmoid(strengths[:, None] - strengths)

    @cached_property
    def _length_cells(self) -> tuple[Ints, Ints, Floats, Ints]:
        # The spread is taken about 0, because which system stands first is arbitrary.
        scale = np.sqrt(np.mean(self.length_gap**2)) or 1.0
        steps = np.rint(_LENGTH_STEPS * np.tanh(self.length_gap / scale)).astype(np.intp) + _LENGTH_STEPS
        shape = (self.systems, self.systems, 2 * _LENGTH_STEPS + 1)
        cells, cell = np.unique(np.ravel_multi_index((self.first, self.second, steps), shape), return_inverse=True)
        first, second, step = np.unravel_index(cells, shape)
        return first, second, step / _LENGTH_STEPS - 1, cell


def win_rates(played: Floats, won: Floats, rival: int | None = None) -> Floats:
    """Each system's share of its battles, against everyone or against one rival; NaN if it had none."""
    against = slice(None) if rival is None else slice(rival, rival + 1)
    total = played[:, against].sum(axis=1)
    return np.asarray(won[:, against].sum(axis=1) / np.where(total > 0, total, np.nan))


def islands(played: Floats) -> list[list[int]]:
    """The sets of systems that are linked by battles. Ratings mean nothing across two of them."""
    reach = (played > 0) | np.eye(len(played), dtype=bool)
    for _ in range(len(played).bit_length()):
        reach = reach @ reach
    return [list(members) for members in dict.fromkeys(tuple(np.flatnonzero(row).tolist()) for row in reach)]


def _sums(cells: Ints, values: Floats, size: int = 0) -> Floats:
    return np.asarray(np.bincount(cells, values, size), dtype=float)


def _strengths(systems: int, first: Ints, second: Ints, gap: Floats, games: Games) -> Floats:
    """Newton's method for logit P(first wins) = strength[first] - strength[second] + slope * gap."""
    penalty = np.append(np.full(systems, _STRENGTH_PENALTY), _LENGTH_PENALTY)
    fitted = np.zeros(systems + 1)

    def by_system(values: Floats) -> Floats:
        return _sums(first, values, systems) - _sums(second, values, systems)

    for _ in range(200):
        chance = sigmoid(fitted[first] - fitted[second] + fitted[-1] * gap)
        error, weight = games.played * chance - games.won, games.played * chance * (1 - chance)
        links = np.bincount(first * systems + second, weight, systems**2).reshape(systems, -1)
        links = links + links.T
        curvature = np.diag(penalty + np.append(links.sum(axis=1), weight @ gap**2))
        curvature[:-1, :-1] -= links
        curvature[-1, :-1] = curvature[:-1, -1] = by_system(weight * gap)
        step = np.linalg.solve(curvature, np.append(by_system(error), error @ gap) + penalty * fitted)
        size = np.abs(step).max()
        fitted -= step / max(1.0, size)
        if size < 1e-7:
            break
    return fitted[:-1]
