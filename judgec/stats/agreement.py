"""Measures of agreement as functions of row weights, so that resampling repeats none of the sorting."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from judgec.stats.basics import Floats, Ints
from judgec.stats.resampling import value_of

# NaN where the measure is undefined.
Statistic: TypeAlias = Callable[[Floats], float]


def on_known(measure: Callable[[Floats, Floats], Statistic], values: Floats, truth: Floats) -> Statistic:
    """The measure over the rows where neither is NaN."""
    known = ~(np.isnan(values) | np.isnan(truth))
    statistic = measure(values[known], truth[known])
    return lambda weights: statistic(weights[known]) if known.any() else np.nan


def spearman(first: Floats, second: Floats) -> float | None:
    """Rank correlation where both are known; None if either is constant there."""
    is_enough = np.count_nonzero(~np.isnan(first + second)) >= 3
    return value_of(on_known(spearman_of, first, second), len(first)) if is_enough else None


def balanced_of(verdicts: Floats, passed: Floats) -> Statistic:
    """The mean of the accuracy on passes and that on failures."""

    def statistic(weights: Floats) -> float:
        on_passes = _dot(weights, passed * verdicts) / _dot(weights, passed)
        return float(on_passes + _dot(weights, (1 - passed) * (1 - verdicts)) / _dot(weights, 1 - passed)) / 2

    return statistic


def mean_of(values: Floats) -> Statistic:
    return lambda weights: float(_dot(weights, values) / weights.sum())


def spearman_of(first: Floats, second: Floats) -> Statistic:
    rankers = (_ranker(first), _ranker(second))

    def statistic(weights: Floats) -> float:
        one, other = (ranker(weights) - weights.sum() / 2 for ranker in rankers)
        return float(_dot(weights, one * other) / np.sqrt(_dot(weights, one**2) * _dot(weights, other**2)))

    return statistic


def auc_of(scores: Floats, passed: Floats) -> Statistic:
    """The chance that a passing response outscores a failing one."""
    ranker = _ranker(scores)

    def statistic(weights: Floats) -> float:
        passes, failures = _dot(weights, passed), _dot(weights, 1 - passed)
        return float((_dot(weights * passed, ranker(weights)) - passes**2 / 2) / (passes * failures))

    return statistic


def means_by_system(values: Floats, systems: Ints, weights: Floats) -> Floats:
    """Rounded, so that the order of a sum cannot break a tie."""
    return np.asarray(np.round(np.bincount(systems, weights * values) / np.bincount(systems, weights), 9))


def kendall(first: Floats, second: Floats) -> float:
    """Kendall's tau over the couples that `second` orders. A tie in `first` is half right (Somers' D)."""
    one, other = (np.nan_to_num(np.sign(each[:, None] - each)) for each in (first + 0 * second, second + 0 * first))
    return float((one * other).sum() / np.abs(other).sum())


def _dot(first: Floats, second: Floats) -> np.float64:
    """BLAS would wake its threads for each of these, which on a busy machine costs far more than the sum."""
    return np.float64(np.einsum("i,i", first, second))


def _ranker(values: Floats) -> Callable[[Floats], Floats]:
    """Ranks counted from a half, when each row is repeated by its weight. Equal values share their mean rank."""
    _, levels = np.unique(values, return_inverse=True)

    def ranks(weights: Floats) -> Floats:
        counts = np.bincount(levels, weights)
        return np.asarray((np.cumsum(counts) - counts / 2)[levels])

    return ranks
