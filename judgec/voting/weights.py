"""What every way of voting learns from, and what it gives back."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from judgec.stats.basics import Floats, Ints


class Evidence(NamedTuple):
    # Responses by programs; NaN where a program gave no score.
    scores: Floats
    # Positions of the two responses of each comparison.
    pairs: Ints
    # 1 where the first is better, 0 where the second is, 0.5 for a tie; None without labels.
    outcomes: Floats | None = None
    # How much each comparison counts. Many comparisons made from one rating share its worth.
    worth: Floats | None = None

    def gaps(self) -> Floats:
        """Comparisons by programs: the first response's score less the second's, or 0 if either is missing."""
        return np.nan_to_num(self.scores[self.pairs[:, 0]] - self.scores[self.pairs[:, 1]])

    def subset(self, chosen: NDArray[np.bool_]) -> "Evidence":
        """The chosen comparisons, with only the responses that they use."""
        used, pairs = np.unique(self.pairs[chosen], return_inverse=True)
        outcomes, worth = (None if values is None else values[chosen] for values in (self.outcomes, self.worth))
        return Evidence(self.scores[used], pairs.reshape(-1, 2), outcomes, worth)


@dataclass(frozen=True)
class Weights:
    """A response's score is a weighted mean of criteria, each a weighted mean of its programs."""

    programs: Floats
    criteria: Floats
    # The criterion of each program.
    owner: Ints
    # By criterion: whether the rubric fixes its weight, and whether it only subtracts.
    stated: NDArray[np.bool_]
    penalty: NDArray[np.bool_]
    sharpness: float

    @property
    def membership(self) -> Floats:
        return np.eye(len(self.criteria))[self.owner]

    def shares(self) -> Floats:
        """Each program's part of the score when none abstains."""
        within = self.programs / np.maximum(self.programs @ self.membership, 1e-300)[self.owner]
        parts: Floats = within * self.criteria[self.owner]
        return parts / (parts.sum() or 1.0)

    def with_shares(self, shares: Floats) -> Self:
        """Weights that give programs these parts, as far as the stated weights allow."""
        totals = shares @ self.membership
        free = ~self.stated & (totals > 0)
        criteria = self.criteria.copy()
        criteria[free] = totals[free] / (totals[free].sum() or 1.0) * self.criteria[free].sum()
        return replace(self, programs=shares, criteria=criteria)

    def score(self, scores: Floats) -> Floats:
        return Scoring(self, np.nan_to_num(scores), 1.0 - np.isnan(scores)).scores


class Scoring:
    """Scores under given weights, and their slopes. `known` is 1 where a program scored; `values` is 0 elsewhere."""

    def __init__(self, weights: Weights, values: Floats, known: Floats) -> None:
        self._weights, self._values, self._known = weights, values, known
        spread = weights.membership * weights.programs[:, None]
        self._mass = known @ spread
        self._has_score = self._mass > 0
        self._mass[~self._has_score] = 1.0
        self._criteria = values @ spread / self._mass
        subtracts = weights.penalty & ~weights.penalty.all()
        self._total = self._has_score @ (weights.criteria * ~subtracts)
        self._total[self._total == 0] = np.nan
        self.scores: Floats = (self._criteria - self._has_score * subtracts) @ weights.criteria / self._total

    def slopes(self, pull: Floats) -> tuple[Floats, Floats]:
        """The gradient of `pull @ scores` in the logarithms of the programs' and the criteria's weights."""
        weights = self._weights
        pull = np.nan_to_num(pull / self._total)
        by_criterion = pull @ self._criteria - (pull * np.nan_to_num(self.scores)) @ self._has_score
        reach = pull[:, None] / self._mass
        own = (np.arange(len(weights.owner)), weights.owner)
        by_program = (self._values.T @ reach)[own] - (self._known.T @ (reach * self._criteria))[own]
        return by_program * weights.programs * weights.criteria[weights.owner], by_criterion * weights.criteria


class Voter(Protocol):
    """Majority vote, the label model and the supervised fit all learn weights through this."""

    def fit(self, evidence: Evidence, present: Weights) -> Weights: ...
