"""What every way of voting learns from, and what it gives back."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from judgec.stats.basics import Floats, Ints

_ROWS_PER_PRODUCT = 50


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
        return ScoreTable(scores).under(self).scores


class ScoreTable:
    """Responses by programs, sorted by which programs scored. For each such kind of row a score is a plain weighted
    sum, and kinds are few, so the table is quickly scored under one set of weights after another."""

    def __init__(self, scores: Floats) -> None:
        known = ~np.isnan(scores)
        # The first column makes a key even where there is no program.
        packed = np.packbits(np.column_stack([np.ones(len(known), dtype=bool), known]), axis=1)
        _, first, kinds = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True)
        self.order = np.argsort(kinds, kind="stable")
        self.known, self.sizes = known[first].astype(float), np.bincount(kinds)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.values = np.nan_to_num(scores[self.order])
        # A product for each kind is several times as fast as one over all rows, unless the kinds are small.
        is_worth_it = len(scores) > _ROWS_PER_PRODUCT * len(self.sizes)
        self._spans = list(map(slice, self.starts, self.starts + self.sizes)) if is_worth_it else []

    def by_row(self, parts: Floats) -> Floats:
        """Each row's sum of its values, weighted by the `parts` of its kind."""
        if self._spans:
            return np.concatenate([self.values[span] @ own for span, own in zip(self._spans, parts, strict=True)])
        return np.asarray(np.einsum("ij,ij->i", self.values, np.repeat(parts, self.sizes, axis=0)))

    def by_kind(self, pull: Floats) -> Floats:
        """Each kind's sum of its rows, weighted by `pull`."""
        if self._spans:
            return np.array([pull[span] @ self.values[span] for span in self._spans])
        return np.add.reduceat(self.values * pull[:, None], self.starts)

    def under(self, weights: Weights) -> "Scoring":
        return Scoring(self, weights)


class Scoring:
    """A table's scores under given weights, and their slopes."""

    def __init__(self, table: ScoreTable, weights: Weights) -> None:
        self._table, self._weights, self._membership = table, weights, weights.membership
        present = table.known * weights.programs
        mass = present @ self._membership
        self._within = present / np.where(mass > 0, mass, 1.0)[:, weights.owner]
        subtracts = weights.penalty & ~weights.penalty.all()
        total = (mass > 0) @ (weights.criteria * ~subtracts)
        # By kind of row: each criterion's part of the score, if it earns and if it subtracts, and each program's.
        parts = (mass > 0) * weights.criteria / np.where(total > 0, total, np.inf)[:, None]
        self._earning, self._subtracting = parts * ~subtracts, parts * subtracts
        self._parts = self._within * parts[:, weights.owner]
        offsets = np.where(total > 0, -self._subtracting.sum(axis=1), np.nan)
        sums = table.by_row(self._parts)
        self.scores: Floats = np.empty(len(sums))
        self.scores[table.order] = sums + np.repeat(offsets, table.sizes)

    def slopes(self, pull: Floats) -> tuple[Floats, Floats]:
        """The gradient of `pull @ scores` in the logarithms of the programs' and the criteria's weights."""
        table, owner = self._table, self._weights.owner
        pull = pull[table.order]
        values = table.by_kind(pull)
        criteria = (values * self._within) @ self._membership
        terms = criteria * (self._earning + self._subtracting)
        terms -= self._subtracting * np.add.reduceat(pull, table.starts)[:, None]
        by_criterion = terms - self._earning * terms.sum(axis=1, keepdims=True)
        return (self._parts * (values - criteria[:, owner])).sum(axis=0), by_criterion.sum(axis=0)


class Voter(Protocol):
    """Majority vote, the label model and the supervised fit all learn weights through this."""

    def fit(self, evidence: Evidence, present: Weights) -> Weights: ...
