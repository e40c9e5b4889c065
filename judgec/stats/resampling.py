"""Resampling whole prompts, as weights on rows, and the intervals that follow."""

from collections.abc import Callable, Iterator

import numpy as np

from judgec.stats.basics import Estimate, Floats, Ints

_RESAMPLES = 1000
# Large data gets fewer draws: each is slow, and its intervals are narrow anyway.
_FEWEST_RESAMPLES, _CELLS = 100, 3_000_000


def t_quantile(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher expansion (Abramowitz and Stegun 26.7.5)."""
    if freedom <= 4:
        return (12.7062, 4.3027, 3.1824, 2.7764)[freedom - 1]
    return sum(term / freedom**power for power, term in enumerate((1.959964, 2.372271, 2.822499, 2.555850, 1.589534)))


def resampled_weights(prompts: Ints, resamples: int = _RESAMPLES) -> Iterator[Floats]:
    """For each draw of the prompts with replacement, how many times every row is in it."""
    _, numbers = np.unique(prompts, return_inverse=True)
    count = int(numbers.max()) + 1
    random = np.random.default_rng(0)
    for _ in range(min(resamples, max(_FEWEST_RESAMPLES, _CELLS // len(prompts)))):
        yield np.bincount(random.integers(count, size=count), minlength=count).astype(float)[numbers]


def value_of(statistic: Callable[[Floats], float], rows: int) -> float | None:
    """The statistic with every row counted once; None where it is undefined."""
    with np.errstate(all="ignore"):
        value = statistic(np.ones(rows)) if rows else np.nan
    return float(value) if np.isfinite(value) else None


def weighted_interval(statistic: Callable[[Floats], float], prompts: Ints) -> Estimate | None:
    """A statistic of weighted rows, with its percentile interval. The statistic is NaN where it is undefined.

    Resampling adds noise, which drags an agreement of orders down. So the draws are centred on the estimate.
    """
    with np.errstate(all="ignore"):
        if (value := value_of(statistic, len(prompts))) is None:
            return None
        if (count := len(np.unique(prompts))) < 2:
            return Estimate(float(value), None, None)
        draws = np.array([statistic(weights) for weights in resampled_weights(prompts)])
    low, middle, high = np.nanpercentile(np.append(draws, value), [2.5, 50, 97.5])
    # A few prompts understate their own spread, so the interval is widened as Student's would be.
    widening = t_quantile(count - 1) / 1.96 * (count / (count - 1)) ** 0.5
    return Estimate(float(value), float(value + widening * (low - middle)), float(value + widening * (high - middle)))


def rate_interval(statistic: Callable[[Floats], float], prompts: Ints) -> Estimate | None:
    """As `weighted_interval`, for a statistic from 0 to 1."""
    estimate = within(weighted_interval(statistic, prompts), 0, 1)
    return estimate and never_certain(estimate, prompts)


def never_certain(estimate: Estimate, prompts: Ints, lowest: float = 0) -> Estimate:
    """Ten right out of ten is not surely 100%."""
    if estimate.low is None or estimate.high is None:
        return estimate
    unseen = _unseen_rate(len(np.unique(prompts)))
    return Estimate(estimate.value, min(estimate.low, 1 - unseen), max(estimate.high, lowest + unseen))


def with_unseen(estimate: Estimate, prompts: Ints, reach: float) -> Estimate:
    """A difference that was the same on every prompt may yet be anything on those that were not seen."""
    if estimate.low is None or estimate.high is None or estimate.high - estimate.low > 1e-9:
        return estimate
    value, rate = estimate.value, _unseen_rate(len(np.unique(prompts)))
    return Estimate(value, value - rate * (value + reach), value + rate * (reach - value))


def _unseen_rate(prompts: int) -> float:
    """No miss on this many prompts rules out, at this level, only a miss rate above this."""
    return float(1 - 0.025 ** (1 / prompts))


def within(estimate: Estimate | None, lowest: float, highest: float) -> Estimate | None:
    if estimate is None or estimate.low is None or estimate.high is None:
        return estimate
    return Estimate(estimate.value, max(lowest, estimate.low), min(highest, estimate.high))


def spread_interval(value: float, draws: Floats, prompts: int) -> Estimate:
    """Student's interval from the draws' spread. Their percentiles would be too sure on a few prompts."""
    draws = draws[~np.isnan(draws)]
    if prompts < 2 or len(draws) < 2:
        return Estimate(float(value), None, None)
    margin = t_quantile(prompts - 1) * draws.std() * (prompts / (prompts - 1)) ** 0.5
    return Estimate(float(value), float(value - margin), float(value + margin))


def as_rate(estimate: Estimate, prompts: int) -> Estimate:
    """The interval of a rate: inside 0 to 1, leaning away from the ends (Wilson's), and never certain."""
    value = min(1.0, max(0.0, estimate.value))
    if estimate.low is None or estimate.high is None:
        return Estimate(value, None, None)
    margin = (estimate.high - estimate.low) / 2
    unseen = _unseen_rate(prompts)
    low = high = value
    if spread := value * (1 - value):
        pull = margin**2 / spread
        centre, margin = (value + pull / 2) / (1 + pull), (margin**2 + pull**2 / 4) ** 0.5 / (1 + pull)
        low, high = centre - margin, centre + margin
    return Estimate(value, max(0.0, min(low, 1 - unseen, value)), min(1.0, max(high, unseen, value)))
