"""The options that say where labels are."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click


def label_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --target and --labels-from, which are the arguments of `judging.truth.Truth`."""
    target = click.option("--target", metavar="FIELD", help="The field of labels or ratings; may be dotted.")
    labels_from = click.option(
        "--labels-from",
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Take the labels from a result file, such as that of `judgec ask`, joined by id.",
    )
    return target(labels_from(command))
