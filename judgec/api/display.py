"""What the functions return: data that prints as its command does, and turns into a frame."""

import html
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from judgec.spec.errors import JudgecError
from judgec.spec.results import Result
from judgec.spec.wording import worded

_ROWS_SHOWN = 10


class Shown:
    def show(self) -> None:
        """Print what the command prints."""
        raise NotImplementedError

    def __repr__(self) -> str:
        with redirect_stdout(io.StringIO()) as text, redirect_stderr(text):
            self.show()
        return worded("\n".join(line.rstrip() for line in text.getvalue().splitlines()).strip("\n"))

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{html.escape(repr(self))}</pre>'


@dataclass(frozen=True, repr=False)
class ResultRows(Shown):
    """A result for each row, in order. Iterating gives the dicts that a result file holds."""

    results: Sequence[Result]
    rows: Sequence[dict[str, Any]]
    # That of the input frame, if there was one.
    index: Any

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __getitem__(self, at: int | slice) -> Any:
        return self.rows[at]

    def to_pandas(self) -> Any:
        """A frame with the input's index, and a column `criteria.NAME` for each criterion."""
        made = frame(map(_flat, self.rows), self.index)
        kinds = {"passed": "boolean", **{name: float for name in made if name in ("score", "p_pass") or "." in name}}
        return made.astype({name: kind for name, kind in kinds.items() if name in made})

    def _repr_html_(self) -> str:
        lines = [_flat(row) for row in self.rows[:_ROWS_SHOWN]]
        main = ("id", "passed", "winner", "score", "p_a", "scores", "why")
        names = [name for name in dict.fromkeys(key for line in lines for key in line) if name in main or "." in name]
        table = [names, *([_cell(line.get(name)) for name in names] for line in lines)]
        cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in table)
        more = f"<p>The first {len(lines)} of {len(self):,} rows.</p>" * (len(self) > len(lines))
        return f"{super()._repr_html_()}<table><tr>{'</tr><tr>'.join(cells)}</tr></table>{more}"


def index_of(data: Any, count: int) -> Any:
    return data.index if hasattr(data, "iloc") and len(data) == count else None


def frame(records: Iterable[Mapping[str, Any]], index: Any = None) -> Any:
    try:
        import pandas
    except ImportError:
        raise JudgecError("to_pandas() needs pandas.", "Install it with `pip install pandas`.") from None
    return pandas.DataFrame(list(records), index=index)


def _flat(row: Mapping[str, Any]) -> dict[str, Any]:
    from judgec.data.result_tables import flatten

    return flatten(dict(row))


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_cell, value))
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
