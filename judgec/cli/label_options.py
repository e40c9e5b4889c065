"""The options that say where labels and recorded verdicts are."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click


def label_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --target and --labels-from."""
    target = click.option("--target", metavar="FIELD", help="The field of labels or ratings; may be dotted.")
    labels_from = click.option(
        "--labels-from",
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Take the labels from a result file, such as that of `judgec ask`, joined by id.",
    )
    return target(labels_from(command))


def verdict_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --results, --column and --workers."""
    results = click.option(
        "--results",
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Take the verdicts from a file that `run` or `ask` wrote, joined by id.",
    )
    column = click.option(
        "--column", metavar="FIELD", help="Take the verdicts from a field of the data, such as an LLM's scores."
    )
    workers = click.option(
        "--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes."
    )
    return results(column(workers(command)))
