"""The rows that every command reads, whatever file they came from."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from judgec.spec.traces import Trace

Shape = Literal["single", "pair", "group"]
Winner = Literal["a", "b", "tie"]


class References(str):
    """References of which any is right. As text they are the list as it was given, for programs that know only one."""

    each: tuple[str, ...]

    @classmethod
    def of(cls, text: str, each: Iterable[str]) -> "References":
        references = cls(text)
        references.each = tuple(each)
        return references


class CaseInput(NamedTuple):
    """All that a program may see: one response and what goes with it."""

    prompt: str
    response: str
    reference: str = ""
    context: str = ""
    vars: Mapping[str, Any] | None = None
    trace: Trace | None = None
    tests: str = ""
    # The row's own criteria, as they were given. Programs see one item at a time.
    rubric: Any = None

    def to_record(self) -> dict[str, Any]:
        """As the fields of a row, without the empty ones."""
        texts = {key: value for key, value in self._asdict().items() if (value and key != "trace") or key == "response"}
        return texts | (
            self.trace.replying(self.response).to_record() if self.trace and self.trace.records_calls else {}
        )


@dataclass(slots=True)
class Row:
    """One input row: one response, a pair (a, then b) or a group."""

    id: str | int
    shape: Shape
    prompt: str = ""
    responses: tuple[str, ...] = ()
    reference: str = ""
    context: str = ""
    vars: Mapping[str, Any] | None = None
    label: Winner | None = None
    # The record as it was read, for labels, subsets and system names. Programs never see it.
    fields: Mapping[str, Any] = field(default_factory=dict)
    # Why the row could not be read, with its file and line. Such a row has no responses.
    problem: str | None = None
    # What a reader of the scores should know, as that a response was cut at its token limit.
    notes: tuple[str, ...] = ()
    # The field that `label` was read from, or "".
    label_column: str = ""
    # For each response, the conversation that ends in it. Empty for a row of plain texts.
    traces: tuple[Trace | None, ...] = ()
    # Python source that checks the code in a response.
    tests: str = ""
    # Its own criteria, as they were given. Only a judge that takes them reads them.
    rubric: Any = None

    def cases(self) -> list[CaseInput]:
        return [
            CaseInput(self.prompt, text, self.reference, self.context, self.vars, trace, self.tests, self.rubric)
            for text, trace in zip_longest(self.responses, self.traces[: len(self.responses)])
        ]

    def picked(self, positions: Sequence[int], shape: Shape) -> "Row":
        """This row with only some of its responses."""
        traces = tuple(self.traces[at] for at in positions if self.traces)
        return replace(self, shape=shape, responses=tuple(self.responses[at] for at in positions), traces=traces)

    def get(self, name: str) -> Any:
        """A field of the record by its plain or dotted name (`ratings.fluency`), or None."""
        return _lookup(self.fields, name)


def row_key(row: Row) -> str:
    """A row is known by its content, so what is kept of it survives a file that is reordered or renumbered."""
    content: list[Any] = [row.prompt, row.responses, row.reference, row.context, row.vars or None]
    content += [trace.to_record() for trace in row.traces if trace and trace.calls]
    content += [row.tests] * bool(row.tests)
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:20]


def _lookup(record: Any, name: str) -> Any:
    if not isinstance(record, Mapping):
        return None
    if name in record:
        return record[name]
    # Keys may hold dots themselves, as in `recorded.gpt-3.5-turbo.fluency`.
    for key, value in record.items():
        if name.startswith(f"{key}.") and (found := _lookup(value, name[len(str(key)) + 1 :])) is not None:
            return found
    return None
