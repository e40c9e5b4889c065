"""The options of the HTML and trust reports."""

import os
from collections.abc import Callable
from glob import glob
from pathlib import Path
from typing import Any

import click

from judgec.spec.errors import JudgecError

system_option = click.option(
    "--system", metavar="FIELD", help="The field that names each response's system; for pairs, FIELD_a and FIELD_b."
)
html_option = click.option(
    "--html",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write an HTML report.",
)


def check_html(html: Path | None) -> None:
    """Before any work is done, refuses a page that would replace another file of the running command, or that
    cannot be written."""
    if html is None:
        return
    values = [value for name, value in click.get_current_context().params.items() if name != "html"]
    named = [each for value in values for each in (value if isinstance(value, tuple) else (value,))]
    paths = [str(each) for each in named if isinstance(each, str | Path)]
    # A quoted pattern stands for the shards that it matches.
    paths += [match for each in paths if "*" in each for match in glob(each)]  # noqa: PTH207
    for path in (Path(each).resolve() for each in paths if each and "\0" not in each):
        is_inside = html.is_file() and path in html.resolve().parents and html.suffix.lower() != ".html"
        if path == html.resolve() or is_inside:
            raise JudgecError(f"--html {html} would overwrite another file of this command.", "Choose another name.")
    check_writable(html)


def check_writable(path: Path) -> None:
    folder = next(each for each in path.resolve().parents if each.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK) or (path.exists() and not path.is_file()):
        raise JudgecError(f"Cannot write {path}.", "Name an ordinary file, in a folder that you can write in.")


def _scale(context: click.Context, option: click.Parameter, ends: tuple[float, float] | None) -> Any:
    if ends and not (ends[0] < ends[1] and ends[1] - ends[0] < float("inf")):
        raise click.BadParameter("give the lowest label and then the highest, as in --scale 1 5.")
    return ends


def trust_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --system and --scale, which are arguments of `trust_report`."""
    scale_help = "The lowest and highest possible rating, for the offset. [default: guessed]"
    scale = click.option("--scale", nargs=2, type=float, metavar="LOW HIGH", callback=_scale, help=scale_help)
    return system_option(scale(command))
