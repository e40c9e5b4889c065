"""Learning weights from labels."""

from dataclasses import dataclass, replace

import numpy as np

from judgec.voting.calibration import log_loss
from judgec.voting.stats import Floats, sigmoid
from judgec.voting.weights import Evidence, Scoring, Weights

_STEPS, _STEP_SIZE = 200, 0.15
_SHARPNESS_SPREAD = 1.5


@dataclass(frozen=True)
class Supervised:
    """Logistic regression on score gaps, in the logarithms of the weights. So no program is ever reversed, and the
    prior, which is centred on the present weights, keeps a few labels from doing harm."""

    # The prior's standard deviation: at 0.7, a weight will readily double or halve.
    spread: float = 0.7

    def fit(self, evidence: Evidence, present: Weights) -> Weights:
        assert evidence.outcomes is not None
        values, known = np.nan_to_num(evidence.scores), 1.0 - np.isnan(evidence.scores)
        first, second = evidence.pairs.T
        worth = np.ones(len(first)) if evidence.worth is None else evidence.worth
        count = len(present.programs)
        free = ~present.stated & (present.membership.sum(axis=0) > 0)
        spreads = np.r_[np.full(count + len(free), self.spread), _SHARPNESS_SPREAD]

        def moved(by: Floats) -> Weights:
            criteria = present.criteria * np.exp(by[count:-1] * free)
            if free.any():
                # Together the free criteria keep their share, so each stated one keeps its own.
                criteria[free] *= present.criteria[free].sum() / (criteria[free].sum() or 1.0)
            programs = present.programs * np.exp(by[:count])
            return replace(present, programs=programs, criteria=criteria, sharpness=present.sharpness * np.exp(by[-1]))

        by, momentum, energy = np.zeros((3, len(spreads)))
        for step in range(1, _STEPS + 1):
            weights = moved(by)
            scoring = Scoring(weights, values, known)
            logits = weights.sharpness * np.nan_to_num(scoring.scores[first] - scoring.scores[second])
            miss = worth * (sigmoid(logits) - evidence.outcomes) * (logits != 0)
            pull = np.bincount(first, miss, len(values)) - np.bincount(second, miss, len(values))
            by_program, by_criterion = scoring.slopes(weights.sharpness * pull)
            own = weights.criteria * free
            by_criterion = by_criterion * free - own / (own.sum() or 1.0) * by_criterion[free].sum()
            slope = np.r_[by_program, by_criterion, miss @ logits] + by / spreads**2
            # Adam, with a step that fades to nothing.
            momentum, energy = 0.8 * momentum + 0.2 * slope, 0.99 * energy + 0.01 * slope**2
            size = _STEP_SIZE * (1 - step / _STEPS)
            by = by - size * momentum / (1 - 0.8**step) / (np.sqrt(energy / (1 - 0.99**step)) + 1e-3)
        return moved(by)


def mean_loss(evidence: Evidence, weights: Weights) -> float:
    assert evidence.outcomes is not None
    scores = weights.score(evidence.scores)
    gaps = np.nan_to_num(scores[evidence.pairs[:, 0]] - scores[evidence.pairs[:, 1]])
    return float(np.average(log_loss(weights.sharpness * gaps, evidence.outcomes), weights=evidence.worth))
