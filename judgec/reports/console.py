"""Terminal output in which users' text stays text: no markup, no escape sequences."""

import re
import threading
from typing import TYPE_CHECKING, Self

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from judgec.spec.listener import Listener

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"error": "bold red", "warning": "bold yellow", "waiting": "bold cyan"}
_WIDTH_WHEN_PIPED = 120


def console(*, stderr: bool = False) -> Console:
    """Results go to standard output; progress and messages go to standard error."""
    made = Console(stderr=stderr, markup=False, highlight=False, emoji=False, force_jupyter=False)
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


class Terminal(Listener):
    """Prints what it hears. It shows one bar at a time on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self._out = console(stderr=True)
        self._has_bar = self._out.is_terminal
        self._bar: Progress | None = None
        self._lock = threading.Lock()

    def say(self, heading: str, message: str, remedy: str = "") -> None:
        self.clear()
        say(heading, message, remedy)

    def advance(self, task: str, done: int, total: int | None) -> None:
        if not self._has_bar:
            return
        with self._lock:
            if self._bar is None:
                from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

                columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
                self._bar = Progress(
                    *columns, console=self._out, transient=True, redirect_stdout=False, refresh_per_second=4
                )
                self._bar.add_task(task, total=None)
                self._bar.start()
            (shown,) = self._bar.tasks
            shown.description, shown.completed, shown.total = task, done, total

    def clear(self) -> None:
        with self._lock:
            if self._bar:
                self._bar.stop()
            self._bar = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()


def tell(value: object) -> None:
    """A line of the result, on standard output."""
    console().print(plain(value), soft_wrap=True)
