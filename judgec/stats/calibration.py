"""Turning a score, or the gap between two, into a probability, and checking such probabilities."""

from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Floats, sigmoid

_CANDIDATES = np.geomspace(0.05, 500, 400)
_STRIDE, _PRIOR_SPREAD = 14, 1.0
_NEWTON_STEPS, _RIDGE, _LEAST_SLOPE = 25, 1e-4, 0.01
_BIN_EDGES = (0.6, 0.7, 0.8, 0.9)


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    size: int


def log_loss(logits: Floats, outcomes: Floats) -> Floats:
    return np.asarray(np.logaddexp(0, logits) - outcomes * logits)


def fit_sharpness(gaps: Floats, outcomes: Floats, worth: Floats, present: float) -> float:
    """The slope of a logistic with no intercept, so that swapping a pair mirrors its probability."""

    def best(slopes: Floats) -> int:
        losses = np.array([worth @ log_loss(slope * gaps, outcomes) for slope in slopes])
        return int(np.argmin(losses + np.log(slopes / present) ** 2 / (2 * _PRIOR_SPREAD**2)))

    near = _CANDIDATES[max(0, (best(_CANDIDATES[::_STRIDE]) - 1) * _STRIDE) :][: 2 * _STRIDE + 1]
    return float(near[best(near)])


def fit_logistic(values: Floats, outcomes: Floats) -> tuple[float, float]:
    """A rising logistic curve, as its slope and the value at which it gives one half.

    Platt's softened outcomes keep the slope finite when the values part the two kinds cleanly.
    """
    passes, centre = outcomes.sum(), values.mean()
    softened = np.where(outcomes == 1, (passes + 1) / (passes + 2), 1 / (len(outcomes) - passes + 2))
    design, fitted = np.column_stack([values - centre, np.ones(len(values))]), np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chance = sigmoid(design @ fitted)
        curvature = (design.T * (chance * (1 - chance))) @ design + _RIDGE * np.eye(2)
        fitted -= np.linalg.solve(curvature, design.T @ (chance - softened) + _RIDGE * fitted)
    if fitted[0] < _LEAST_SLOPE:
        fitted = np.array([_LEAST_SLOPE, np.log(softened.mean() / (1 - softened.mean()))])
    return float(fitted[0]), float(centre - fitted[1] / fitted[0])


def reliability(confidence: Floats, is_right: Floats) -> list[Bin]:
    """How often verdicts are right, by how sure the judge was of them."""
    bins = np.digitize(confidence, _BIN_EDGES)
    members = [bins == number for number in np.unique(bins)]
    return [Bin(float(confidence[at].mean()), float(is_right[at].mean()), int(at.sum())) for at in members]


def calibration_error(bins: list[Bin]) -> float:
    """The mean distance between confidence and accuracy."""
    return sum(each.size * abs(each.confidence - each.accuracy) for each in bins) / sum(each.size for each in bins)
