"""How likely each of the programs' verdicts is to be wrong, in the judge's own opinion."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from judgec.judging.combine import logistic
from judgec.spec.manifest import DEFAULT_SHARPNESS
from judgec.spec.results import Result, Score
from judgec.spec.rows import Row
from judgec.stats.basics import Floats

_DIRECTIONS = {"pass": 1, "a": 1, "fail": -1, "b": -1}
_MOST_CRITERIA = 40
# In characters. Below this, a difference in length means little.
_SHORT = 20


def sureness(result: Result, pass_mark: float) -> float | None:
    """The result's confidence, or for a judge that was never calibrated a guess from the distance to the mark."""
    if result.confidence is not None or result.verdict is None or not isinstance(result, Score):
        return result.confidence
    # A mark of 1 asks that all be met, which leaves no near misses.
    distance = 0.5 if result.broken or pass_mark == 1 else abs((result.score or 0.0) - pass_mark)
    return logistic(DEFAULT_SHARPNESS * distance)


def doubts_of(results: Sequence[Result], pass_mark: float) -> Floats:
    """NaN where there is no verdict."""
    return np.asarray(1 - np.array([sureness(result, pass_mark) for result in results], dtype=float))


def traits_of(rows: Sequence[Row], results: Sequence[Result]) -> Floats:
    """What a teacher's answers may show to go with mistakes: the kind of verdict, the length of the responses, and
    how far that length and each criterion speak for the verdict."""
    names = list(dict.fromkeys(name for result in results for side in result.sides for name in side.criteria))
    names = names[:_MOST_CRITERIA]
    traits = np.zeros((len(rows), 3 + len(names)))
    for own, row, result in zip(traits, rows, results, strict=True):
        lengths = [math.log(_SHORT + len(text)) for text in row.responses]
        sides = [[size, *map(side.criteria.get, names)] for size, side in zip(lengths, result.sides, strict=False)]
        if sides:
            direction = _DIRECTIONS.get(str(result.verdict), 0)
            first, *others = np.array(sides, dtype=float)
            own[:] = direction > 0, fmean(lengths), *direction * np.nan_to_num(first - sum(others))
    return traits
