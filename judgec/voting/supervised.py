"""Learning weights from labels."""

from dataclasses import replace

import numpy as np

from judgec.stats.basics import Floats, sigmoid
from judgec.stats.calibration import log_loss
from judgec.voting.weights import Evidence, Scoring, Weights

_STEPS, _STEP_SIZE = 200, 0.15
# The prior's standard deviations. The first is for the log-odds that a program's whole range is worth, so that a small
# weight can grow as readily as a large one. The second, for logarithms, keeps a weight from vanishing.
_ODDS_SPREAD, _LOG_SPREAD = 1.0, 1.5
# In a judge of few programs each is worth much, and may move by this share of that besides.
_RELATIVE_SPREAD = 0.4


class Supervised:
    """Logistic regression on score gaps, in the logarithms of the weights, so that no program is ever reversed.
    A prior centred on the present weights keeps a few labels from doing harm."""

    def __init__(self, settled: np.ndarray | bool = False) -> None:
        """`settled` marks the programs whose weight within their criterion is not to move."""
        self._movable = ~np.asarray(settled)

    def fit(self, evidence: Evidence, present: Weights) -> Weights:
        assert evidence.outcomes is not None
        values, known = np.nan_to_num(evidence.scores), 1.0 - np.isnan(evidence.scores)
        first, second = evidence.pairs.T
        worth = np.ones(len(first)) if evidence.worth is None else evidence.worth
        count = len(present.programs)
        free = ~present.stated & (present.membership.sum(axis=0) > 0)
        expected = present.sharpness * present.shares()

        def moved(by: Floats) -> Weights:
            criteria = present.criteria * np.exp(by[count:-1] * free)
            if free.any():
                # Together the free criteria keep their share, so each stated one keeps its own.
                criteria[free] *= present.criteria[free].sum() / (criteria[free].sum() or 1.0)
            programs = present.programs * np.exp(by[:count] * self._movable)
            return replace(present, programs=programs, criteria=criteria, sharpness=present.sharpness * np.exp(by[-1]))

        by, momentum, energy = np.zeros((3, count + len(free) + 1))
        for step in range(1, _STEPS + 1):
            weights = moved(by)
            scoring = Scoring(weights, values, known)
            logits = weights.sharpness * np.nan_to_num(scoring.scores[first] - scoring.scores[second])
            miss = worth * (sigmoid(logits) - evidence.outcomes) * (logits != 0)
            pull = np.bincount(first, miss, len(values)) - np.bincount(second, miss, len(values))
            by_program, by_criterion = scoring.slopes(weights.sharpness * pull)
            prior = _prior_slopes(weights, expected)
            by_program, by_criterion = by_program + prior[0], by_criterion + prior[1]
            own = weights.criteria * free
            by_criterion = by_criterion * free - own / (own.sum() or 1.0) * by_criterion[free].sum()
            slope = np.r_[by_program, by_criterion, miss @ logits + prior[2]] + by / _LOG_SPREAD**2
            # Adam, with a step that fades to nothing.
            momentum, energy = 0.8 * momentum + 0.2 * slope, 0.99 * energy + 0.01 * slope**2
            size = _STEP_SIZE * (1 - step / _STEPS)
            by = by - size * momentum / (1 - 0.8**step) / (np.sqrt(energy / (1 - 0.99**step)) + 1e-3)
        return moved(by)


def _prior_slopes(weights: Weights, expected: Floats) -> tuple[Floats, Floats, float]:
    """In the logarithms of the programs' weights, of the criteria's, and of the sharpness."""
    shares = weights.shares()
    odds = weights.sharpness * shares
    pull = odds * (odds - expected) / (_ODDS_SPREAD + _RELATIVE_SPREAD * expected) ** 2
    by_criterion, criterion_shares = pull @ weights.membership, shares @ weights.membership
    within = shares / np.maximum(criterion_shares, 1e-300)[weights.owner]
    return pull - within * by_criterion[weights.owner], by_criterion - criterion_shares * pull.sum(), float(pull.sum())


def mean_loss(evidence: Evidence, weights: Weights) -> float:
    assert evidence.outcomes is not None
    scores = weights.score(evidence.scores)
    gaps = np.nan_to_num(scores[evidence.pairs[:, 0]] - scores[evidence.pairs[:, 1]])
    return float(np.average(log_loss(weights.sharpness * gaps, evidence.outcomes), weights=evidence.worth))
