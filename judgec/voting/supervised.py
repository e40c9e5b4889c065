"""Learning weights from labels."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from judgec.stats.basics import Floats, sigmoid
from judgec.stats.calibration import log_loss
from judgec.voting.descent import minimum
from judgec.voting.guard import Guard
from judgec.voting.weights import Evidence, ScoreTable, Weights

# The prior's standard deviations. The first is for the log-odds that a program's whole range is worth, so that a small
# weight can grow as readily as a large one. The second, for logarithms, keeps a weight from vanishing.
_ODDS_SPREAD, _LOG_SPREAD = 1.0, 1.5
# In a judge of few programs each is worth much, and may move by this share of that besides.
_RELATIVE_SPREAD = 0.4
# The mean gains, in log-odds, that a family of tricks is held to in turn, and how hard, for each label.
_AIMS = (0.6, 0.4, 0.28, 0.2, 0.14, 0.1, 0.05, 0.01)
_GUARD_STRENGTH, _FEWEST_WORTH = 10.0, 200


class Supervised:
    """Logistic regression on score gaps, in the logarithms of the weights, so that no program is ever reversed.
    A prior centred on the present weights keeps a few labels from doing harm."""

    def __init__(self, settled: np.ndarray | bool = False, guard: Guard | None = None) -> None:
        """`settled` marks the programs whose weight within their criterion is not to move."""
        self._movable, self._guard = ~np.asarray(settled), guard

    def fit(self, evidence: Evidence, present: Weights) -> Weights:
        assert evidence.outcomes is not None
        table, outcomes = ScoreTable(evidence.scores), evidence.outcomes
        first, second = evidence.pairs.T
        worth = np.ones(len(first)) if evidence.worth is None else evidence.worth
        strength = _GUARD_STRENGTH * max(_FEWEST_WORTH, worth.sum())
        count = len(present.programs)
        free = ~present.stated & (present.membership.sum(axis=0) > 0)
        expected = present.sharpness * present.shares()

        if not len(first):
            return present

        def moved(by: Floats) -> Weights:
            criteria = present.criteria * np.exp(by[count:-1] * free)
            if free.any():
                # Together the free criteria keep their share, so each stated one keeps its own.
                criteria[free] *= present.criteria[free].sum() / (criteria[free].sum() or 1.0)
            programs = present.programs * np.exp(by[:count] * self._movable)
            return replace(present, programs=programs, criteria=criteria, sharpness=present.sharpness * np.exp(by[-1]))

        def loss_and_slope(aim: float | None, by: Floats) -> tuple[float, Floats]:
            weights = moved(by)
            scoring = table.under(weights)
            logits = weights.sharpness * np.nan_to_num(scoring.scores[first] - scoring.scores[second])
            miss = worth * (sigmoid(logits) - outcomes) * (logits != 0)
            pull = np.bincount(first, miss, len(table.values)) - np.bincount(second, miss, len(table.values))
            misfit = (worth * log_loss(logits, outcomes)).sum()
            terms: list[tuple[Any, ...]] = [
                (misfit, *scoring.slopes(weights.sharpness * pull), (miss * logits).sum()),
                _prior(weights, expected),
            ]
            if self._guard and aim is not None:
                terms.append(tuple(strength * part for part in self._guard.excess(weights, aim)))
            loss, by_program, by_criterion, by_sharpness = (np.sum(parts, axis=0) for parts in zip(*terms, strict=True))
            own = weights.criteria * free
            by_criterion = by_criterion * free - own / (own.sum() or 1.0) * by_criterion[free].sum()
            slope = np.r_[by_program * self._movable, by_criterion, by_sharpness]
            return loss + by @ by / (2 * _LOG_SPREAD**2), slope + by / _LOG_SPREAD**2

        # The constraint is tightened only until it is met, since each turn costs accuracy.
        by = np.zeros(count + len(free) + 1)
        for aim in (None, *_AIMS):
            by = minimum(partial(loss_and_slope, aim), by)
            if not self._guard or self._guard.is_met(moved(by)):
                break
        return moved(by)


def _prior(weights: Weights, expected: Floats) -> tuple[float, Floats, Floats, Floats]:
    """Its loss, and its slopes in the logarithms of the programs' weights, of the criteria's, and of the sharpness."""
    shares = weights.shares()
    odds = weights.sharpness * shares
    strain = (odds - expected) / (_ODDS_SPREAD + _RELATIVE_SPREAD * expected) ** 2
    pull, loss = odds * strain, float(strain @ (odds - expected) / 2)
    by_criterion, criterion_shares = pull @ weights.membership, shares @ weights.membership
    within = shares / np.maximum(criterion_shares, 1e-300)[weights.owner]
    return loss, pull - within * by_criterion[weights.owner], by_criterion - criterion_shares * pull.sum(), pull.sum()


def mean_loss(evidence: Evidence, table: ScoreTable, weights: Weights) -> float:
    assert evidence.outcomes is not None
    scores = table.under(weights).scores
    gaps = np.nan_to_num(scores[evidence.pairs[:, 0]] - scores[evidence.pairs[:, 1]])
    return float(np.average(log_loss(weights.sharpness * gaps, evidence.outcomes), weights=evidence.worth))
