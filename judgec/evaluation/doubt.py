"""How likely each of the programs' verdicts is to be wrong, in the judge's own opinion."""

from collections.abc import Sequence

import numpy as np

from judgec.judging.combine import logistic
from judgec.spec.manifest import DEFAULT_SHARPNESS
from judgec.spec.results import Result, Score
from judgec.stats.basics import Floats, Ints


def sureness(result: Result, pass_mark: float) -> float | None:
    """The result's confidence, or for a judge that was never calibrated a guess from the distance to the mark."""
    if result.confidence is not None or result.verdict is None or not isinstance(result, Score):
        return result.confidence
    # A mark of 1 asks that all be met, which leaves no near misses.
    distance = 0.5 if result.broken or pass_mark == 1 else abs((result.score or 0.0) - pass_mark)
    return logistic(DEFAULT_SHARPNESS * distance)


def doubts_of(results: Sequence[Result], pass_mark: float) -> tuple[Floats, Ints]:
    """The doubts, with NaN where there is no verdict; and 1 for each pass or win of side a."""
    doubts = 1 - np.array([sureness(result, pass_mark) for result in results], dtype=float)
    return doubts, np.array([result.verdict in ("pass", "a") for result in results], dtype=np.intp)
