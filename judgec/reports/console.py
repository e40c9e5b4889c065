"""Terminal output in which users' text stays text: no markup, no escape sequences."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"error": "bold red", "warning": "bold yellow", "waiting": "bold cyan"}
_WIDTH_WHEN_PIPED = 120


def console(*, stderr: bool = False) -> Console:
    """Results go to standard output; progress and messages go to standard error."""
    made = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not made.is_terminal:
        made.width = _WIDTH_WHEN_PIPED
    return made


def plain(value: object, style: str = "") -> Text:
    """Any value as inert text, with control characters spelled out."""
    return Text(_CONTROL.sub(lambda match: ascii(match.group())[1:-1], str(value)), style=style)


def say(level: str, message: str, remedy: str = "") -> None:
    """A message on standard error, under a word such as "error", "warning" or "note"."""
    out = console(stderr=True)
    out.print(Text.assemble((f"{level}: ", _STYLES.get(level, "bold")), plain(message)), soft_wrap=True)
    if remedy:
        out.print(Text.assemble(("  help: ", "cyan"), plain(remedy)), soft_wrap=True)


def table(*headers: str, title: str = "") -> Table:
    """A table in the house style. A header that starts with ">" is a right-aligned column."""
    made = Table(title=plain(title, "bold") if title else None, title_justify="left", box=box.SIMPLE_HEAD)
    for header in headers:
        made.add_column(plain(header.lstrip(">")), justify="right" if header[:1] == ">" else "left", overflow="fold")
    return made


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int | None], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields with (done, total or None)."""
    out = console(stderr=True)
    if not out.is_terminal:
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=out, transient=True, redirect_stdout=False, refresh_per_second=4) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
