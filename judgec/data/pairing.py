"""Joining two files: one system's outputs against another's, or outputs to their prompts."""

import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from judgec.data.source import RecordRows, RowSource
from judgec.data.values import too_deep
from judgec.spec.errors import JudgecError, warn
from judgec.spec.rows import Row
from judgec.spec.traces import Trace

Key = Literal["id", "prompt"]
_NAMED = 10


class _Index:
    """Rows by key in a temporary database, so that neither file has to fit in memory."""

    def __init__(self, rows: RowSource, key: Key) -> None:
        self._key = key
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE rows (key BLOB, taken INTEGER, row BLOB)")
        entries = ((self._key_of(row), _pickled(row)) for row in rows)
        self._database.executemany("INSERT INTO rows VALUES (?, 0, ?)", entries)
        self._database.execute("CREATE INDEX by_key ON rows (key, taken)")

    def _key_of(self, row: Row) -> bytes:
        return (str(row.id) if self._key == "id" else _spaced(row.prompt)).encode("utf-8", "surrogatepass")

    def find(self, row: Row, *, take: bool) -> Row | None:
        """Repeated keys are taken in their order, each once."""
        query = "SELECT rowid, row FROM rows WHERE key = ? AND taken = 0 ORDER BY rowid LIMIT 1"
        found = self._database.execute(query, (self._key_of(row),)).fetchone()
        if found and take:
            self._database.execute("UPDATE rows SET taken = 1 WHERE rowid = ?", found[:1])
        return pickle.loads(found[1]) if found else None

    def untaken(self) -> Iterator[Row]:
        return (pickle.loads(row) for (row,) in self._database.execute("SELECT row FROM rows WHERE taken = 0"))

    def close(self) -> None:
        self._database.close()


class _Unmatched:
    def __init__(self, name: str, key: Key) -> None:
        self._name, self._key, self._count = name, key, 0
        self._first: list[str] = []

    def add(self, row: Row) -> None:
        self._count += 1
        if self._count <= _NAMED:
            self._first.append(str(row.id) if self._key == "id" else row.problem or repr(row.prompt[:40]))

    def warn(self) -> None:
        if self._count:
            names = ", ".join(self._first) + (", ..." if self._count > _NAMED else "")
            message = f"{self._name}: left out {self._count:,} with no partner, by {self._key}: {names}."
            warn(message)


class PairedRows(RowSource):
    """The first file gives side a and the order; the second gives side b."""

    def __init__(self, first: RowSource, second: RowSource, key: Key) -> None:
        for side in (first, second):
            if side.shape != "single":
                raise JudgecError(f"{side.name} holds {side.recognised}.", "To pair files, give one response a row.")
        self._first, self._second, self._key = first, second, key
        self.name, self.shape, self.total = f"{first.name} and {second.name}", "pair", None
        self.recognised = f"{first.recognised}, paired by {key}"
        self.paths, self.repeatable = first.paths + second.paths, first.repeatable and second.repeatable
        self.unused = tuple(dict.fromkeys(first.unused + second.unused))

    def __iter__(self) -> Iterator[Row]:
        only_first, only_second = (_Unmatched(side.name, self._key) for side in (self._first, self._second))
        paired = False
        with closing(_Index(self._second, self._key)) as index:
            for a in self._first:
                b = None if a.problem and self._key == "prompt" else index.find(a, take=True)
                if b:
                    paired = True
                    yield self._pair(a, b)
                elif a.problem:
                    yield replace(a, shape="pair")
                else:
                    only_first.add(a)
            if not paired:
                other = "prompt" if self._key == "id" else "id"
                raise JudgecError(f"{self.name} have no {self._key} in common.", f"Try --pair-by {other}.")
            for b in index.untaken():
                only_second.add(b)
        only_first.warn()
        only_second.warn()

    def _pair(self, a: Row, b: Row) -> Row:
        problem = a.problem or b.problem
        if not problem and (a.shape, b.shape) != ("single", "single"):
            problem = f"{self.name}, id {a.id}: A side has several responses. Give one response a row."
        if not problem and a.prompt and b.prompt and _spaced(a.prompt) != _spaced(b.prompt):
            problem = f"{self.name}, id {a.id}: The prompts differ. Mend the ids, or give --pair-by prompt."
        if problem:
            return Row(a.id, "pair", fields=a.fields, problem=problem)
        names = [_system(a), _system(b)]
        if None in names or names[0] == names[1]:
            names = [Path(self._first.name).stem, Path(self._second.name).stem]
        if names[0] == names[1]:
            names = [self._first.name, self._second.name]
        fields = {**b.fields, **a.fields, "model_a": names[0], "model_b": names[1]}
        traces = (*(a.traces or [None]), *(b.traces or [None])) if a.traces or b.traces else ()
        both: dict[str, Any] = {"responses": a.responses + b.responses, "notes": (*dict.fromkeys(a.notes + b.notes),)}
        return replace(_completed(a, b), shape="pair", fields=fields, traces=traces, **both)


class PromptedRows(RowSource):
    """Outputs that carry only an id, such as a batch's, with the prompts of another file."""

    def __init__(self, outputs: RowSource, prompts: RecordRows) -> None:
        if not {"id", "prompt"} <= prompts.layout.columns.keys():
            raise JudgecError(f"{prompts.name} lacks ids or prompts.", "Give it the columns id and prompt.")
        self._outputs, self._prompts = outputs, prompts
        self.name, self.shape, self.total = outputs.name, outputs.shape, outputs.total
        self.recognised = f"{outputs.recognised}, with prompts from {prompts.name}"
        self.paths, self.repeatable = outputs.paths + prompts.paths, outputs.repeatable and prompts.repeatable
        self.unused = tuple(dict.fromkeys(outputs.unused + prompts.unused))

    def __iter__(self) -> Iterator[Row]:
        with closing(_Index(self._prompts, "id")) as index:
            for row in self._outputs:
                asked = index.find(row, take=False)
                if row.problem:
                    yield row
                elif asked and not asked.problem:
                    fields, traces = {**asked.fields, **row.fields}, _after(asked, row)
                    yield replace(_completed(row, asked), fields=fields, traces=traces)
                else:
                    missing = f"{self.name}, id {row.id}: {self._prompts.name} has no such id. Add its prompt."
                    yield Row(row.id, row.shape, fields=row.fields, problem=asked.problem if asked else missing)


def choose_key(first: RecordRows, second: RecordRows, asked: str | None) -> Key:
    """Row numbers are never used unasked: two files seldom keep the same order."""
    if asked not in (None, "id", "prompt"):
        raise JudgecError(f"Files cannot be paired by {asked!r}.", f"Give --map id={asked} and --pair-by id.")
    have = [
        {*side.layout.columns, *(["prompt"] if side.layout.known.form == "chat" else [])} for side in (first, second)
    ]
    if asked == "id" or (asked is None and "id" in have[0] & have[1]):
        return "id"
    if "prompt" not in have[0] & have[1]:
        remedy = "Name one with --map id=COLUMN, or give --pair-by id to pair them by row number."
        raise JudgecError(f"{first.name} and {second.name} share no column of ids or prompts.", remedy)
    return "prompt"


def _pickled(row: Row) -> bytes:
    try:
        return pickle.dumps(row)
    except RecursionError:
        return pickle.dumps(Row(row.id, row.shape, problem=f"id {row.id}: {too_deep()}"))


def _completed(row: Row, other: Row) -> Row:
    return replace(
        row,
        prompt=row.prompt or other.prompt,
        reference=row.reference or other.reference,
        context=row.context or other.context,
        vars=row.vars or other.vars,
        tests=row.tests or other.tests,
        rubric=row.rubric or other.rubric,
    )


def _after(asked: Row, row: Row) -> tuple[Trace | None, ...]:
    """The conversations of outputs that lacked their beginning."""
    start = None if row.prompt or asked.responses or not asked.traces else asked.traces[0]
    if not start:
        return row.traces
    return tuple(
        own and start._replace(messages=(*start.messages, *own.messages), every_turn=own.every_turn)
        for own in row.traces
    )


def _system(row: Row) -> str | None:
    return next((str(row.fields[key]) for key in ("generator", "model", "model_id") if row.fields.get(key)), None)


def _spaced(text: str) -> str:
    return " ".join(text.split())
