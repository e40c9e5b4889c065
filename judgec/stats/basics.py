"""Correlations and intervals."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]

_RESAMPLES = 1000


class Estimate(NamedTuple):
    """A figure with its 95% interval. The bounds are None when there is too little to resample."""

    value: float
    low: float | None
    high: float | None


def sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))


def ranks(values: Floats) -> Floats:
    """Equal values share their mean rank."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[inverse], dtype=float)


def spearman(first: Floats, second: Floats) -> float | None:
    """Rank correlation where both are known (not NaN); None if either is constant there."""
    known = ~(np.isnan(first) | np.isnan(second))
    if known.sum() < 3 or np.ptp(first[known]) == 0 or np.ptp(second[known]) == 0:
        return None
    return float(np.corrcoef(ranks(first[known]), ranks(second[known]))[0, 1])


def group_numbers(keys: Sequence[Any]) -> Ints:
    """0, 1, 2... for the distinct keys, in order of first appearance."""
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)


def mean_interval(values: Floats, groups: Ints) -> Estimate:
    """The mean, resampling whole groups: rows that share a prompt are not independent."""
    _, groups = np.unique(groups, return_inverse=True)
    sums, sizes = np.bincount(groups, values), np.bincount(groups)
    if len(sizes) < 2:
        return Estimate(float(values.mean()), None, None)
    random = np.random.default_rng(0)
    draws = (random.integers(len(sizes), size=len(sizes)) for _ in range(_RESAMPLES))
    return _with_bounds(float(values.mean()), [sums[draw].sum() / sizes[draw].sum() for draw in draws])


def rate_interval(credits: Floats, groups: Ints) -> Estimate:
    """As `mean_interval` for values from 0 to 1, but never certain: ten right out of ten is not surely 100%."""
    value, low, high = mean_interval(credits, groups)
    if low is None or high is None:
        return Estimate(value, None, None)
    # No miss in n draws rules out, at this level, only a miss rate above 1 - 0.025^(1/n).
    margin = 1 - 0.025 ** (1 / len(np.unique(groups)))
    return Estimate(value, min(low, 1 - margin, value), max(high, margin, value))


def statistic_interval(statistic: Callable[[Ints], float | None], groups: Ints) -> Estimate | None:
    """Any statistic of row positions, resampling whole groups; None where it is undefined on all the rows."""
    value = statistic(np.arange(len(groups)))
    if value is None:
        return None
    order = np.argsort(groups, kind="stable")
    members = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
    if len(members) < 2:
        return Estimate(value, None, None)
    random = np.random.default_rng(0)
    # Fewer draws for large data, where each is slow and the interval is narrow anyway.
    draws = (random.integers(len(members), size=len(members)) for _ in range(_RESAMPLES if len(groups) < 5000 else 200))
    resampled = [statistic(np.concatenate([members[at] for at in draw])) for draw in draws]
    return _with_bounds(value, [each for each in resampled if each is not None])


def _with_bounds(value: float, resampled: Sequence[float]) -> Estimate:
    low, high = np.percentile(resampled, [2.5, 97.5])
    return Estimate(value, float(low), float(high))
