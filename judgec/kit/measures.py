"""Small functions that turn counts and sets into scores between 0 and 1."""

from collections.abc import Set
from typing import Any


def clamp(value: float) -> float:
    """The value, held between 0 and 1."""
    return 0.0 if value < 0 else 1.0 if value > 1 else value


def ramp(value: float, worst: float, best: float) -> float:
    """0 at `worst`, 1 at `best`, straight in between and flat outside. `worst` may be the larger."""
    position = (value - worst) / (best - worst)
    return 0.0 if position < 0 else 1.0 if position > 1 else position


def saturate(count: float, half: float) -> float:
    """0 for none, 0.5 at `half`, and ever closer to 1: each further one counts for less."""
    return count / (count + half)


def share(part: Set[Any], whole: Set[Any]) -> float:
    """The share of the set `part` that is also in the set `whole`; 0 if `part` is empty."""
    return len(part & whole) / len(part) if part else 0.0


def overlap(first: Set[Any], second: Set[Any]) -> float:
    """F1 of two sets: 1 when they are equal, 0 when they have nothing in common."""
    return 2 * len(first & second) / (len(first) + len(second)) if first and second else 0.0
