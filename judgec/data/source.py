"""A stream of rows from the records of one or more files."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from judgec.data.building import RowBuilder
from judgec.data.exports import Export, Record, find_export, flatten
from judgec.data.records import Part
from judgec.data.shapes import COLUMN_NAMES, Layout, check_mapping, find_layout, list_columns
from judgec.data.spans import SPANS, by_trace
from judgec.data.values import BadRow, as_id, follow, simple_name
from judgec.spec.errors import JudgecError, warn
from judgec.spec.rows import Row, Shape, Winner

# A shape is looked for in this many rows before the file is refused.
_RECOGNISE_WITHIN = 200
_MOST_LAYOUTS = 1000
# A table of mixed shapes has all of these columns, and each row fills in its own.
_MIXABLE = (("response_a", "response_b"), ("response",), ("responses",))

_Found = tuple[Part, int, Record | BadRow]


class RowSource(ABC):
    """Rows in input order, read as they are asked for. Files and lists can be read again; a pipe cannot."""

    name: str
    # The shape that was found, in plain words.
    recognised: str
    # The shape of the first readable row.
    shape: Shape
    # The number of rows, where that is cheap to know.
    total: int | None
    # Every file that is read, so that no output overwrites one.
    paths: tuple[Path, ...]
    # False for a pipe or a generator, which can be read only once.
    repeatable: bool
    # What the user might expect to be read, and is not: each as a message and its remedy.
    notes: tuple[tuple[str, str], ...] = ()
    # The columns of the first rows that play no role.
    unused: tuple[str, ...] = ()

    @abstractmethod
    def __iter__(self) -> Iterator[Row]: ...


class ListedRows(RowSource):
    """Rows that were read already, such as a part of what `read_rows` gave."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows, self.shape, self.total = rows, rows[0].shape, len(rows)
        self.name, self.recognised, self.paths, self.repeatable = "the data", "rows", (), True

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)


class RecordRows(RowSource):
    def __init__(
        self,
        name: str,
        parts: list[Part],
        mapping: Mapping[str, str],
        meanings: Mapping[str, Winner],
        *,
        strict_labels: bool = False,
        prompts_suffice: bool = False,
        every_turn: bool = False,
    ) -> None:
        check_mapping(mapping)
        self.name, self._parts, self._mapping, self._meanings = name, parts, mapping, meanings
        self._strict_labels, self._prompts_suffice = strict_labels, prompts_suffice
        self._every_turn = every_turn
        self.paths = tuple(part.path for part in parts if part.path)
        self._mapped_names = {simple_name(piece) for name in mapping.values() for piece in (name, *name.split(","))}
        self._export: Export | None = None
        self._builders: dict[tuple[Any, ...], RowBuilder] = {}
        self._place: tuple[Part, int] = (parts[0], 0)
        self._warned_of_labels = self._is_mixed = False
        records = self._records()
        seen: list[_Found] = []
        self.layout, keys = self._recognise(records, seen)
        self.unused = tuple(key for key in keys if not self._is_used(key))
        self._unread: Iterator[_Found] | None = chain(seen, records)
        title = self._export.title if self._export else self.layout.known.title
        self.recognised = f"{title}: {self.layout.describe()}" if title else self.layout.describe()
        self.shape = self._builder(self.layout, (), has_cells=False).shape
        self._is_spans = title == SPANS
        self.total = self._known_count()
        self.notes = tuple(self._notes(seen[-1][2]))
        self.repeatable = all(part.repeatable for part in parts)

    def __iter__(self) -> Iterator[Row]:
        records, self._unread = self._unread, None
        if records is None and not self.repeatable:
            raise JudgecError(f"This needs to read {self.name} twice.", "Save the rows to a file first.")
        return self._rows(records or self._records())

    def shards(self) -> list["RecordRows"]:
        """One source for each file, which keeps the shape found here and can be sent to another process."""
        shards = []
        for part in self._parts:
            shard = copy(self)
            shard._parts = [replace(part, path=part.path and part.path.absolute())]
            shard._unread, shard._builders = None, {}
            shards.append(shard)
        return shards

    def count(self) -> int:
        return self._known_count() or sum(1 for _ in self._records())

    def between(self, start: int, stop: int, *, first_number: int) -> Iterator[Row]:
        """The rows from `start` up to `stop`, numbered as if the first row of all were `first_number`."""
        return self._rows(islice(self._records(), start, stop), first_number + start)

    def _is_used(self, key: str) -> bool:
        names = (*self.layout.columns.values(), *self.layout.known.marks.split())
        is_mapped = simple_name(key) in self._mapped_names or any(name.startswith(f"{key}.") for name in names)
        return key in names or is_mapped or (self._is_mixed and any(key in keys for keys in _MIXABLE))

    def _notes(self, record: Record | BadRow) -> Iterator[tuple[str, str]]:
        if isinstance(record, BadRow) or self._export:
            return
        columns = self.layout.columns
        unused = {key: value for key, value in record.items() if key not in columns.values()}
        texts = [key for key, value in unused.items() if isinstance(value, str) and len(value.split()) > 2]
        is_plain = not self.layout.known.title and self.layout.known.form in ("single", "pair", "group")
        if texts and is_plain and "prompt" not in columns:
            yield "No column was taken for the prompt.", f"If there is one, name it, as in --map prompt={texts[0]}."

    def _records(self) -> Iterator[_Found]:
        for part in self._parts:
            for place, record in by_trace(part.records(self._is_column)):
                yield part, place, record

    def _known_count(self) -> int | None:
        counts = [part.count() for part in self._parts]
        return None if None in counts or self._is_spans else sum(filter(None, counts))

    def _is_column(self, cell: str) -> bool:
        return (name := simple_name(cell)) in COLUMN_NAMES or name in self._mapped_names

    def _rows(self, records: Iterator[_Found], first_number: int = 1) -> Iterator[Row]:
        needs_preparing = bool(self._export or self._mapping or self._is_mixed)
        for number, (part, place, record) in enumerate(records, first_number):
            if isinstance(record, BadRow):
                yield Row(number, self.shape, problem=f"{part.name}, {part.unit} {place}: {record}")
                continue
            self._place = part, place
            builder = None
            try:
                flat = self._prepare(record) if needs_preparing else record
                builder = self._builders.get((part.has_cells, *flat)) or self._new_builder(flat, part.has_cells)
                yield builder.build(flat, number)
            except BadRow as problem:
                own_id = record.get("custom_id", record.get(self.layout.columns.get("id", "id")))
                row_id = as_id(own_id, from_cell=part.has_cells)
                yield Row(
                    number if row_id is None else row_id,
                    builder.shape if builder else self.shape,
                    fields=record,
                    problem=f"{part.name}, {part.unit} {place}: {problem}",
                )

    def _prepare(self, record: Record) -> Record:
        """Brings buried values to the top: those of a known export, and those that a dotted mapping names."""
        if self._export:
            record = flatten(self._export, record)
        if self._is_mixed:
            filled = [keys for keys in _MIXABLE if any(record.get(key) not in (None, "") for key in keys)]
            unused = {key for keys in _MIXABLE if filled and keys not in filled for key in keys}
            record = {key: value for key, value in record.items() if key not in unused}
        for role, name in self._mapping.items():
            if name in record:
                continue
            if role == "responses" and "," in name:
                by_name = {simple_name(key): value for key, value in record.items()}
                if all(simple_name(piece) in by_name for piece in name.split(",")):
                    record = {**record, name: [by_name[simple_name(piece)] for piece in name.split(",")]}
            elif "." in name and (value := follow(record, name)) is not None:
                record = {**record, name: value}
        return record

    def _new_builder(self, record: Record, has_cells: bool) -> RowBuilder:
        if len(self._builders) >= _MOST_LAYOUTS:
            self._builders.clear()
        layout = find_layout(record, self._mapping, like=self.layout.known)
        builder = self._builders[(has_cells, *record)] = self._builder(layout, tuple(record), has_cells=has_cells)
        return builder

    def _builder(self, layout: Layout, keys: tuple[str, ...], *, has_cells: bool) -> RowBuilder:
        return RowBuilder(
            layout,
            keys,
            has_cells=has_cells,
            meanings=self._meanings,
            on_unknown_label=self._unknown_label,
            every_turn=self._every_turn,
        )

    def _unknown_label(self, column: str, value: Any) -> None:
        part, place = self._place
        message = f"{part.name}, {part.unit} {place}: {column} is {str(value)[:40]!r}, which could mean either side."
        remedy = "Say what each label means, as in --labels 1=a,2=b,0=tie."
        if self._strict_labels:
            raise JudgecError(message, remedy)
        if not self._warned_of_labels:
            self._warned_of_labels = True
            warn(f"{message} Such rows count as unlabelled. {remedy}")

    def _recognise(self, records: Iterator[_Found], seen: list[_Found]) -> tuple[Layout, list[str]]:
        """The layout of the first record that has one, once every mapped column has been seen; and all their keys."""
        layout: Layout | None = None
        failure: JudgecError | None = None
        unseen, keys = dict(self._mapping), dict[str, None]()
        for found in records:
            seen.append(found)
            part, place, record = found
            try:
                if isinstance(record, BadRow):
                    raise record
                self._export = self._export or (None if layout else find_export(record))
                self._is_mixed |= not self._mapping and sum(keys[0] in record for keys in _MIXABLE) > 1
                flat = self._prepare(record)
                keys.update(dict.fromkeys(flat))
                names = set(map(simple_name, flat))
                unseen = {role: name for role, name in unseen.items() if simple_name(name) not in names}
                layout = layout or find_layout(flat, self._mapping, prompts_suffice=self._prompts_suffice)
            except BadRow as problem:
                failure = failure or JudgecError(f"{part.name}, {part.unit} {place}: {problem.message}", problem.remedy)
            if (layout and not unseen) or len(seen) >= _RECOGNISE_WITHIN:
                break
        if unseen and keys:
            name = next(iter(unseen.values()))
            raise JudgecError(f"{self.name} has no column {name!r}.", f"Its columns are: {list_columns(list(keys))}.")
        if layout is None:
            raise failure or JudgecError(f"{self.name} has no rows.", "Check that it is the file you meant.")
        return layout, list(keys)
