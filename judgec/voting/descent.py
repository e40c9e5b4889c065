"""Finding the minimum of a smooth function of a few dozen numbers, by BFGS. SciPy would double the time to import."""

from collections.abc import Callable

import numpy as np

from judgec.stats.basics import Floats

_MOST_STEPS, _MOST_HALVINGS = 150, 25
_LONGEST_STEP, _SETTLED = 1.0, 1e-3
_IDLE_STEPS = 3


def minimum(loss_and_slope: Callable[[Floats], tuple[float, Floats]], place: Floats) -> Floats:
    """Ends when a few steps running gain next to nothing."""
    size, idle = len(place), 0
    inverse = np.eye(size)
    loss, slope = loss_and_slope(place)
    for _ in range(_MOST_STEPS):
        step = -inverse @ slope
        step *= _LONGEST_STEP / max(_LONGEST_STEP, np.abs(step).max())
        for _ in range(_MOST_HALVINGS):
            new_loss, new_slope = loss_and_slope(place + step)
            if new_loss <= loss + 1e-4 * (slope @ step):
                break
            step /= 2
        else:
            break
        change, gain = new_slope - slope, loss - new_loss
        place, loss, slope = place + step, new_loss, new_slope
        idle = idle + 1 if gain < _SETTLED else 0
        if idle == _IDLE_STEPS:
            break
        if (curvature := step @ change) > 1e-12:
            turn = np.eye(size) - np.outer(step, change) / curvature
            inverse = turn @ inverse @ turn.T + np.outer(step, step) / curvature
    return place
