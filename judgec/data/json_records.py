"""Records from JSON Lines, a JSON array, or a JSON document that wraps its rows."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import IO, Any, TypeAlias

from judgec.data.json_syntax import closing_bracket, without_trailing_commas
from judgec.data.streams import HEAD_BYTES, UNDECODED, Damaged, read_lines, undecoded
from judgec.data.values import MAX_ROW_CHARACTERS, BadRow, structured, too_deep, too_long

# Where a record is in its file, and the record or why it cannot be read.
Placed: TypeAlias = tuple[int, dict[str, Any] | BadRow]

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda name: None if name == "NaN" else float(name))
_WRAPPERS = ("data", "rows", "items", "records", "examples", "samples", "results", "instances", "test_cases", "goldens")
# What may lie between records: commas, comments and the marks of a Markdown code block.
_BETWEEN = re.compile(r"(?:[\s,\ufeff]++|```\w*|(?://|#).*\n)*+")


def json_records(start: str, text: IO[str], on_unwrap: Callable[[], None]) -> Iterator[Placed]:
    """`start` is the beginning of `text`, and shows its layout. After `on_unwrap`, places count items, not lines."""
    lines = re.split("[\r\n]+", start, maxsplit=200)[:200]
    lines = [line for line in lines if _skip(f"{line}\n", 0) <= len(line)] or ["{}"]
    whole = sum(line[0] == "{" and line.rstrip(" \t,").endswith("}") for line in lines)
    indented = lines[0].strip() == "{" or (len(lines) > 1 and lines[1][0].isspace() and not whole)
    is_array = lines[0].lstrip()[0] == "[" and (not whole or not lines[0].rstrip().endswith("]"))
    if is_array:
        yield from _Values(text).records(in_array=True)
        return
    records = _Values(text).records(in_array=False) if indented else _line_records(text)
    first = list(islice(records, 2))
    if len(first) == 1 and isinstance(first[0][1], dict) and (inner := _unwrap(first[0][1])) is not None:
        on_unwrap()
        yield from ((position, _as_record(item)) for position, item in enumerate(inner, 1))
    else:
        yield from chain(first, records)


def _line_records(text: IO[str]) -> Iterator[Placed]:
    decode = _DECODER.raw_decode
    for number, line in enumerate(read_lines(text), 1):
        try:
            record, end = decode(line)
            clean = type(record) is dict and len(line) - end < 2 and line[end:] in "\n" and type(line) is str
        except (ValueError, RecursionError):
            clean = False
        if clean:
            yield number, record
        else:
            yield from ((number, found) for found in _untidy_line(line))


def _untidy_line(line: str) -> Iterator[dict[str, Any] | BadRow]:
    if isinstance(line, Damaged):
        yield line.problem
        return
    line = line.strip().strip("\x1a\x1e")
    if line.startswith(("#", "//", "```")):
        return
    # Joining files that lack a final line end puts two records on one line.
    position = 0
    while (position := _skip(line, position)) < len(line):
        try:
            value, position = _DECODER.raw_decode(line, position)
        except (ValueError, RecursionError) as error:
            yield _forgiven(line[position:]) or _invalid(error)
            return
        yield _as_record(value)
        if not isinstance(value, dict):
            return


def _forgiven(text: str) -> dict[str, Any] | None:
    """A record that has a comma before a closing bracket, or that Python printed in place of JSON."""
    if UNDECODED.search(text):
        return None
    try:
        value = _DECODER.decode(without_trailing_commas(text.rstrip(",")))
    except (ValueError, RecursionError):
        value = structured(text.rstrip(",")) if text.startswith("{'") else None
    return value if isinstance(value, dict) and all(isinstance(key, str) for key in value) else None


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _invalid(error: Exception) -> BadRow:
    if isinstance(error, RecursionError):
        return too_deep()
    reason = getattr(error, "msg", "a number is too long").removesuffix(" at").removesuffix(" starting")
    return BadRow(f"The row is not valid JSON ({reason[0].lower()}{reason[1:]}).", "Mend or remove it.")


def _as_record(value: Any) -> dict[str, Any] | BadRow:
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value) and "role" in value[0]:
        return {"messages": value}
    return BadRow("The row is not a JSON object.", 'Write it as {"prompt": ..., "response": ...}.')


class _Values:
    """JSON values one after another, holding little more than one of them in memory."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._buffer, self._position, self._line = text, "", 0, 1

    def records(self, *, in_array: bool) -> Iterator[Placed]:
        opened = False
        while self._to_next_value():
            if in_array and self._buffer[self._position] == ("]" if opened else "["):
                opened = not opened
                self._advance(self._position + 1)
                continue
            line = self._line
            record, can_go_on = self._value()
            yield line, record
            if not can_go_on:
                return
        if opened:
            yield self._line, BadRow("The file ends before its closing bracket.", "Check that it was saved whole.")

    def _value(self) -> tuple[dict[str, Any] | BadRow, bool]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._position)
            except (ValueError, RecursionError) as error:
                problem = _invalid(error)
                if closing := closing_bracket(self._buffer, self._position):
                    record = _forgiven(self._buffer[self._position : closing])
                    self._advance(closing)
                    return record or problem, True
                if len(self._buffer) - self._position > MAX_ROW_CHARACTERS:
                    problem = too_long()
                elif not isinstance(error, RecursionError) and self._fill():
                    continue
                return BadRow(f"{problem.message} Nothing after it could be read.", problem.remedy), False
            is_undecoded = UNDECODED.search(self._buffer, self._position, end)
            self._advance(end)
            return undecoded() if is_undecoded else _as_record(value), True

    def _to_next_value(self) -> bool:
        while True:
            self._advance(_skip(self._buffer, self._position))
            if self._position < len(self._buffer):
                return True
            if not self._fill():
                return False

    def _advance(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _fill(self) -> bool:
        rest = self._buffer[self._position :]
        more = self._text.read(max(HEAD_BYTES, min(3 * len(rest), MAX_ROW_CHARACTERS + 1 - len(rest))))
        self._buffer, self._position = rest + more, 0
        return bool(more)


def _unwrap(document: dict[str, Any]) -> list[Any] | None:
    """The rows of a document that is not itself a row: a wrapped list, or one of pandas' layouts."""
    if isinstance(columns := document.get("columns"), list) and isinstance(data := document.get("data"), list):
        return [dict(zip(map(str, columns), row, strict=False)) if isinstance(row, list) else row for row in data]
    if isinstance(inner := document.get("results"), dict) and isinstance(rows := inner.get("results"), list):
        return rows  # promptfoo
    if not {"prompt", "response", "id"} & {key for key, value in document.items() if isinstance(value, str | int)}:
        for key in _WRAPPERS:
            if isinstance(rows := document.get(key), list) and rows and isinstance(rows[0], dict):
                return [row["row"] if isinstance(row, dict) and "row_idx" in row else row for row in rows]
    if isinstance(messages := document.get("messages"), list) and any(isinstance(each, dict) for each in messages):
        return None
    values = list(document.values())
    if values and all(isinstance(value, dict) and value for value in values):
        if all(key.isdigit() for key in values[0]):
            return [{name: column.get(key) for name, column in document.items()} for key in values[0]]
        if all(value.keys() == values[0].keys() for value in values) and "role" not in values[0]:
            return values if "0" in document else [{"id": key, **row} for key, row in document.items()]
    same_length = all(isinstance(value, list) and len(value) == len(values[0]) for value in values)
    is_group = any(isinstance(each, str) for each in document.get("responses", ())) if same_length else False
    if (
        len(values) > 1
        and same_length
        and not is_group
        and any(value and isinstance(value[0], str) for value in values)
    ):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    return None
