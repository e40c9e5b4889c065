"""Turning a gap between two scores into a probability, and checking such probabilities."""

from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Floats

_CANDIDATES = np.geomspace(0.05, 500, 400)
_PRIOR_SPREAD = 1.0
_BIN_EDGES = (0.6, 0.7, 0.8, 0.9)


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    size: int


def log_loss(logits: Floats, outcomes: Floats) -> Floats:
    return np.asarray(np.logaddexp(0, logits) - outcomes * logits)


def fit_sharpness(gaps: Floats, outcomes: Floats, worth: Floats, present: float) -> float:
    """The slope of a logistic with no intercept, so that swapping a pair mirrors its probability."""
    losses = np.array([worth @ log_loss(slope * gaps, outcomes) for slope in _CANDIDATES])
    return float(_CANDIDATES[np.argmin(losses + np.log(_CANDIDATES / present) ** 2 / (2 * _PRIOR_SPREAD**2))])


def reliability(p_first: Floats, outcomes: Floats) -> list[Bin]:
    """How often the favoured side wins, by how strongly it was favoured."""
    confidence = np.maximum(p_first, 1 - p_first)
    is_right = np.where(p_first == 0.5, 0.5, np.where(p_first > 0.5, outcomes, 1 - outcomes))
    bins = np.digitize(confidence, _BIN_EDGES)
    members = [bins == number for number in np.unique(bins)]
    return [Bin(float(confidence[at].mean()), float(is_right[at].mean()), int(at.sum())) for at in members]


def calibration_error(bins: list[Bin]) -> float:
    """The mean distance between confidence and accuracy."""
    return sum(each.size * abs(each.confidence - each.accuracy) for each in bins) / sum(each.size for each in bins)
