"""What the benchmarks that call a model share."""

import functools
import math
import sys
from collections.abc import Callable, Sequence
from statistics import fmean, stdev
from typing import Any

import click

from judgec.reports.console import say
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row

_Z = 1.96


def benchmark(function: Callable[..., Any]) -> click.Command:
    """A command with judgec's own messages and exit codes, so that it exits 3 while waiting for reply files."""

    @functools.wraps(function)
    def guarded(**options: Any) -> None:
        try:
            function(**options)
        except JudgecError as error:
            say("waiting" if error.exit_code == 3 else "error", error.message, error.remedy)
            sys.exit(error.exit_code)

    return click.command(help=sys.modules[function.__module__].__doc__)(guarded)


def credit(winner: str | None, row: Row) -> float:
    """A tie, an abstention or an error counts half."""
    return float(winner == row.label) if winner in ("a", "b") else 0.5


def accuracy_line(name: str, credits: Sequence[float]) -> str:
    """The mean with Wilson's 95% interval."""
    count, mean = len(credits), fmean(credits)
    centre = (mean + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    half = _Z * math.sqrt(mean * (1 - mean) / count + _Z**2 / (4 * count**2)) / (1 + _Z**2 / count)
    return f"{name}: {mean:.1%} ({abs(centre - half):.1%} to {centre + half:.1%}, n={count})"


def paired_difference(name: str, first: Sequence[float], second: Sequence[float]) -> str:
    gaps = [100 * (one - other) for one, other in zip(first, second, strict=True)]
    mean, half = fmean(gaps), _Z * stdev(gaps) / math.sqrt(len(gaps))
    return f"{name}: {mean:+.1f} points ({mean - half:+.1f} to {mean + half:+.1f})"
