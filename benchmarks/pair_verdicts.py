"""A judge's verdicts on labelled pairs, and their accuracy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from cross_validation import is_development

from judgec.evaluation.labelled_set import group_key
from judgec.evaluation.observed import Observations
from judgec.spec.rows import Row
from judgec.stats.agreement import mean_of
from judgec.stats.basics import group_numbers
from judgec.stats.resampling import rate_interval

DIRECTIONS = {"a": 1.0, "b": -1.0, "tie": 0.0, None: np.nan}

HALVES = (("Mean, half that was read", True), ("Mean, half never read", False))


class Verdicts(NamedTuple):
    """On the pairs of one set that are not labelled tie: 1 for a, -1 for b, 0 for a tie and NaN for no verdict."""

    rows: list[Row]
    directions: np.ndarray

    @classmethod
    def of(cls, observed: Observations) -> "Verdicts":
        decided = [each for each in observed if each.row.label != "tie"]
        return cls([each.row for each in decided], np.array([DIRECTIONS[each.result.winner] for each in decided]))

    def longer_wins(self) -> "Verdicts":
        return Verdicts(self.rows, np.sign([len(row.responses[0]) - len(row.responses[1]) for row in self.rows]))

    def recorded(self, judge: str) -> "Verdicts":
        return Verdicts(self.rows, np.array([DIRECTIONS.get(row.get("recorded").get(judge), 0) for row in self.rows]))

    def half(self, development: bool) -> "Verdicts":
        chosen = [at for at, row in enumerate(self.rows) if is_development(row) == development]
        return Verdicts([self.rows[at] for at in chosen], self.directions[chosen])

    @property
    def credits(self) -> np.ndarray:
        """A tie or an abstention counts half."""
        return 0.5 + 0.5 * np.nan_to_num(self.directions) * [DIRECTIONS[row.label] for row in self.rows]

    @property
    def prompts(self) -> np.ndarray:
        return group_numbers([group_key(row) for row in self.rows])

    @property
    def accuracy(self) -> float:
        return 100 * float(self.credits.mean())

    @property
    def undecided(self) -> str:
        return f"{np.sum(self.directions == 0)}, {np.isnan(self.directions).sum()}"

    def __str__(self) -> str:
        _, low, high = rate_interval(mean_of(self.credits), self.prompts)
        return f"{self.accuracy:.1f} ({100 * low:.0f}–{100 * high:.0f})"


def mean_of_sets(sets: Sequence[Verdicts]) -> str:
    """The mean accuracy, with a 95% interval from resampling the prompts of each set."""
    random = np.random.default_rng(0)
    resampled = np.zeros(2000)
    for verdicts in sets:
        sums, sizes = np.bincount(verdicts.prompts, verdicts.credits), np.bincount(verdicts.prompts)
        draws = random.integers(len(sizes), size=(len(resampled), len(sizes)))
        resampled += 100 * sums[draws].sum(axis=1) / sizes[draws].sum(axis=1) / len(sets)
    low, high = np.percentile(resampled, [2.5, 97.5])
    return f"{np.mean([verdicts.accuracy for verdicts in sets]):.1f} ({low:.1f}–{high:.1f})"
