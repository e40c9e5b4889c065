"""Prediction-powered inference (PPI++): the mean that people would give, from a few labels and a judge's verdicts.

The judge's mean over all rows is moved by its mean error on the labelled ones. Rows that share a prompt
are one observation, so labels may cover whole prompts or scattered rows.
"""

from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Estimate, Floats, Ints
from judgec.stats.resampling import as_rate, t_quantile

FEWEST_PROMPTS = 8
_FEW_ERRORS = 3


class Powered(NamedTuple):
    estimate: Estimate
    labels_alone: Estimate
    # PPI++'s lambda: 0 ignores the judge, and 1 leans on it fully.
    reliance: float
    labels: int


def powered_mean(predictions: Floats, labels: Floats, prompts: Ints, *, is_rate: bool) -> Powered | None:
    """`labels` is NaN where there is none, and the rest must be a random sample. None if they are too few."""
    known = ~np.isnan(labels)
    _, prompts = np.unique(prompts, return_inverse=True)
    count = len(np.unique(prompts[known]))
    if count < FEWEST_PROMPTS:
        return None

    def influence(values: Floats, rows: np.ndarray) -> Floats:
        """How far each prompt moves the mean of `values` over `rows`, against leaving it out."""
        sums = np.bincount(prompts[rows], values[rows] - values[rows].mean(), prompts.max() + 1)
        return np.asarray(sums / (rows.sum() - np.bincount(prompts[rows], minlength=prompts.max() + 1)))

    own = influence(labels, known)
    shift = influence(predictions, np.ones_like(known)) - influence(predictions, known)
    reliance = float(np.clip(-(own @ shift) / (shift @ shift), 0, 1)) if shift @ shift > 1e-18 else 0.0
    # The judge may err in ways that n labels have not shown, so one more error is allowed for. It is of full size
    # when so few were seen that their spread cannot be trusted.
    errors = len(np.unique(prompts[known & (labels != predictions)]))
    unseen = ((1.0 if is_rate else np.ptp(labels[known])) * (1.0 if errors < _FEW_ERRORS else 0.5) / count) ** 2

    def interval(weight: float) -> Estimate:
        value = float(labels[known].mean() + weight * (predictions.mean() - predictions[known].mean()))
        variance = np.sum((own + weight * shift) ** 2) * (count - 1) / count + weight**2 * unseen
        # Choosing the reliance costs a degree of freedom.
        freedom = count - 1 - (weight > 0)
        margin = float(t_quantile(freedom) * (variance * (count - 1) / freedom) ** 0.5)
        estimate = Estimate(value, value - margin, value + margin)
        return as_rate(estimate, count) if is_rate else estimate

    return Powered(interval(reliance), interval(0.0), reliance, int(known.sum()))
