"""Results as CSV or Parquet: a column for each criterion, and nothing lost on the way back."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any, TypeAlias

from judgec.data.values import typed

Rows: TypeAlias = Callable[[], Iterator[dict[str, Any]]]

# Present only when needed: the keys that a row lacks, and the values that its cells cannot spell exactly.
_EXACT = "exact"
_CRITERION = "criteria."
# Where a spreadsheet may start a cell and find a formula. Some split on semicolons or tabs, whatever is quoted.
_FORMULA = r"""(?:\A(?='*+[\t\r\n]|'*+\s*+[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?='*+[ "]*+[=+\-@＝＋－＠]))"""
_GUARD = re.compile(_FORMULA + "'")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def write_csv(rows: Rows, stream: IO[bytes], separator: str) -> None:
    columns = list(dict.fromkeys(key for row in rows() for key in flatten(row)))

    def exact(row: dict[str, Any]) -> str | None:
        return _exact(row, columns, lambda value: _from_cell(_cell(value).replace("\r", "\n")))

    has_exact = any(map(exact, rows()))
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow([*map(_cell, columns), *[_EXACT] * has_exact])
    for row in rows():
        flat = flatten(row)
        writer.writerow([*(_cell(flat.get(column)) for column in columns), *([exact(row)] if has_exact else [])])
    text.detach()


def write_parquet(rows: Rows, stream: IO[bytes]) -> None:
    import pyarrow
    import pyarrow.parquet

    kinds: dict[str, Any] = {}
    for row in rows():
        for key, value in flatten(row).items():
            kinds[key] = _merge(kinds.get(key), _kind(value))
    as_text = {key for key, kind in kinds.items() if kind is object}

    def stored(row: dict[str, Any]) -> dict[str, Any]:
        flat = flatten(row)
        texts = {key: None if flat.get(key) is None else _text(flat[key]) for key in as_text}
        exact = _exact(row, list(kinds), lambda value: value, texts)
        return {**flat, **texts, _EXACT: exact}

    fields = [(key, _arrow_type(kind)) for key, kind in kinds.items()]
    if any(stored(row)[_EXACT] for row in rows()):
        fields.append((_EXACT, pyarrow.string()))
    schema, remaining = pyarrow.schema(fields), rows()
    with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
        while batch := [stored(row) for row in islice(remaining, 8192)]:
            writer.write_table(pyarrow.Table.from_pylist(batch, schema))


def restore(record: dict[str, Any], *, from_cells: bool) -> dict[str, Any]:
    """The row that a line of a table stands for."""
    notes = json.loads(record.pop(_EXACT, None) or "{}")
    if from_cells:
        record = {_unguard(key): _from_cell(cell or "") for key, cell in record.items()}
    row: dict[str, Any] = {}
    absent = set(notes.get("absent", ()))
    for key, value in ({k: v for k, v in record.items() if k not in absent} | notes.get("values", {})).items():
        if key.startswith(_CRITERION):
            row.setdefault("criteria", {})[key.removeprefix(_CRITERION)] = value
        else:
            row[key] = value
    return row


def flatten(row: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in row.items():
        if key == "criteria" and isinstance(value, dict):
            flat.update((f"{_CRITERION}{name}", score) for name, score in value.items())
        else:
            flat[key] = value
    return flat


def _exact(
    row: dict[str, Any], columns: list[str], read_back: Callable[[Any], Any], stored: dict[str, Any] | None = None
) -> str | None:
    flat = flatten(row)
    values = {key: value for key, value in flat.items() if read_back((stored or {}).get(key, value)) != value}
    if row.get("criteria") == {}:
        values["criteria"] = {}
    notes = {"absent": [column for column in columns if column not in flat], "values": values}
    return json.dumps({name: note for name, note in notes.items() if note}) if any(notes.values()) else None


def _text(value: Any) -> str:
    return _UNWRITABLE.sub("\ufffd", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def _cell(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if value is None:
        return ""
    return _text(value) if isinstance(value, int | float) else re.sub(_FORMULA, "'", _text(value))


def _unguard(cell: str) -> str:
    return _GUARD.sub("", cell)


def _from_cell(cell: str) -> Any:
    if _GUARD.match(cell):
        return _unguard(cell)
    value = typed(_unguard(cell))
    return float(value) if type(value) is int and "." in cell else value


def _kind(value: Any) -> Any:
    """A value's type, with those of its members. `object` stands for one that Arrow cannot hold as it is."""
    if isinstance(value, list):
        item = None
        for member in value:
            item = _merge(item, _kind(member))
        return object if item is object else [item]
    if isinstance(value, dict):
        members = {key: _kind(member) for key, member in value.items()}
        return object if not members or object in members.values() or _UNWRITABLE.search("".join(members)) else members
    if (isinstance(value, str) and _UNWRITABLE.search(value)) or (type(value) is int and abs(value) > 2**53):
        return object
    return None if value is None else type(value)


def _merge(a: Any, b: Any) -> Any:
    if a is None or b is None or a == b:
        return b if a is None else a
    if isinstance(a, list) and isinstance(b, list):
        return object if (item := _merge(a[0], b[0])) is object else [item]
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        members = {key: _merge(a[key], b[key]) for key in a}
        return object if object in members.values() else members
    return float if (a, b) in ((int, float), (float, int)) else object


def _arrow_type(kind: Any) -> Any:
    import pyarrow

    if isinstance(kind, list):
        return pyarrow.list_(_arrow_type(kind[0]))
    if isinstance(kind, dict):
        return pyarrow.struct([(key, _arrow_type(member)) for key, member in kind.items()])
    return {int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}.get(kind, pyarrow.string())
