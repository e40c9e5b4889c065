"""Turning a function's arguments into an open judge, rows and model."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import Listener
from judgec.spec.rows import Row

if TYPE_CHECKING:
    from judgec.data import RowSource
    from judgec.judging.judge import Judge
    from judgec.llm import Model
    from judgec.runtime.sandbox import Limits

FileName: TypeAlias = str | os.PathLike[str]
JudgeLike: TypeAlias = "Judge | FileName"
ModelLike: TypeAlias = "Model | str | None"


@dataclass(frozen=True)
class Reading:
    """How to read the rows: the keyword arguments of `read_rows` that a user can set."""

    mapping: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[Any, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    versus: Any = None
    pair_by: str | None = None
    prompts: Any = None
    turns: str = "last"

    def open(self, data: Any, listener: Listener, *, strict_labels: bool = False) -> "RowSource":
        """Says what was recognised. A job that relies on labels passes `strict_labels`."""
        from judgec.data import RowSource, read_rows
        from judgec.data.source import ListedRows

        if isinstance(data, list | tuple) and data and isinstance(data[0], Row):
            data = ListedRows(data)
        if isinstance(data, RowSource):
            if self != Reading():
                raise JudgecError("These rows are already read.", "Give --map and its like to `read_rows`.")
            return data
        rows = read_rows(data, strict_labels=strict_labels, **vars(self))
        listener.say("read", f"{rows.name} as {rows.recognised}")
        for note in rows.notes:
            warn(" ".join(note))
        return rows


def taken(kind: type[Any], options: dict[str, Any]) -> Any:
    """Takes the options that are fields of a dataclass out of `options`."""
    given = {each.name: options.pop(each.name) for each in fields(kind) if each.name in options}
    return kind(**{name: value for name, value in given.items() if value is not None})


def reading_only(function: str, options: dict[str, Any]) -> Reading:
    reading: Reading = taken(Reading, options)
    for name in options:
        raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
    return reading


def path_of(name: FileName | None) -> Path | None:
    return None if name is None else Path(name)


def paths_among(*arguments: Any) -> list[Path]:
    """The arguments that name files, which no output may replace."""
    return [Path(each) for each in arguments if isinstance(each, str | os.PathLike)]


@contextmanager
def opened_judge(
    judge: JudgeLike,
    workers: int | None = None,
    limits: "Limits | None" = None,
    pass_mark: float | None = None,
    *,
    run_code: bool = False,
) -> Iterator["Judge"]:
    """A judge that the caller holds is used as it is, and stays open, unless these settings change it."""
    from judgec.judges_library.search import load
    from judgec.judging.inputs import check_code_may_run
    from judgec.judging.judge import Judge

    if not isinstance(judge, Judge | str | os.PathLike):
        raise JudgecError(f"`judge` is a {type(judge).__name__}.", "Pass a Judge, a folder or a library name first.")
    given = {"workers": workers, "limits": limits, "pass_mark": pass_mark, "run_code": run_code or None}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    base = judge if isinstance(judge, Judge) else load(judge)
    check_code_may_run(base.bundle, run_code or base.run_code)
    if base is judge and not settings:
        yield base
        return
    with base.changed(**settings) as made:
        yield made


@contextmanager
def opened_model(model: ModelLike, settings: Mapping[str, Any], listener: Listener) -> Iterator["Model | None"]:
    """`settings` are keyword arguments of `open_model`. What the model spent is told however the block ends."""
    if model is None and not settings:
        yield None
        return
    from inspect import signature

    from judgec.llm import open_model

    for name in settings.keys() - signature(open_model).parameters.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    if isinstance(model, str):
        opened = open_model(model, progress=partial(listener.advance, "Asking the model"), **settings)
    else:
        if settings:
            flags = ", ".join(f"--{name.replace('_', '-')}" for name in settings)
            warn(f"{flags}: of no effect {'on a model that is already open' if model else 'without --model'}.")
        if model is None:
            yield None
            return
        opened = model
    try:
        yield opened
    finally:
        if opened.usage.calls or opened.usage.cached:
            listener.say("model", f"{opened.name}: {opened.usage}.")


def needed(model: "Model | None") -> "Model":
    if model is None:
        raise JudgecError("This needs a model.", "Give --model a name on a server, hf:NAME_OR_FOLDER or files:DIR.")
    return model
