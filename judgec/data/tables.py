"""Records from CSV, TSV and other rows of cells. Every cell stays text, so "None" and "NA" are answers."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, TypeAlias

from judgec.data.json_records import Placed
from judgec.data.streams import HEAD_BYTES, Damaged, checked, read_lines
from judgec.data.values import MAX_ROW_CHARACTERS, BadRow, simple_name, too_long
from judgec.spec.errors import JudgecError

Cells: TypeAlias = tuple[int, list[str] | BadRow]
# Whether a cell is the name of a column that the caller is looking for.
IsColumn: TypeAlias = Callable[[str], bool]

HEADER_WITHIN = 50
# Stands for a cell that has no value to read, such as #NAME?.
UNREADABLE = "\0unreadable"
# After this many lines of one row, its cell is read in blocks.
_LONG_CELL_LINES = 1000
_MARKDOWN_RULE = r"^[ |]*+:?-++:? *+\|[-:| ]*+\r?$"
_REQUOTE = "Put double quotes around each cell that holds a separator, a line break or a quote."


def delimited_records(start: str, text: IO[str], name: str, is_column: IsColumn) -> Iterator[Placed]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    separator, header = find_separator(start, is_column)
    if separator == "|" and re.search(_MARKDOWN_RULE, start, re.MULTILINE):
        return table_records(_markdown_rows(read_lines(text)), name, is_column)
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:] if cell)
    rows = _split(text, separator, len(header), spaced)
    return table_records(rows, name, is_column)


def find_separator(start: str, is_column: IsColumn, marks: str = ",\t;|") -> tuple[str, list[str]]:
    """The separator under which some early line looks most like a header, and that line's cells."""
    lines, is_quoted = [], False
    for line in re.split("[\r\n]+", start.lstrip("\r\n"), maxsplit=HEADER_WITHIN)[:HEADER_WITHIN]:
        # A table inside a response must not be taken for the file's own.
        lines += [] if is_quoted else [line]
        is_quoted ^= line.count('"') % 2 == 1 and (is_quoted or bool(re.search(r'(^|[,\t;|] ?)"', line)))
    declared = re.fullmatch(r'"?sep=([^"\w])"?', lines[0], re.IGNORECASE)
    marks = declared[1] if declared else marks
    options = [(mark, next(csv.reader([line], delimiter=mark), [])) for line in lines for mark in marks]
    best = max(options, key=lambda option: min(2, count_known(option[1], is_column)))
    return best if count_known(best[1], is_column) else max(options[: len(marks)], key=lambda option: len(option[1]))


def _markdown_rows(lines: Iterator[str]) -> Iterator[Cells]:
    is_under_header = False
    for number, line in enumerate(lines, 1):
        if isinstance(line, Damaged):
            yield number, line.problem
        elif not is_under_header and re.match(_MARKDOWN_RULE, line):
            is_under_header = True
        elif "|" in line:
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            yield number, [re.sub(r"<br ?/?>", "\n", cell.strip().replace("\\|", "|")) for cell in cells]


def count_known(cells: list[str] | BadRow, is_column: IsColumn) -> int:
    if isinstance(cells, BadRow):
        return 0
    # A cell that still holds a separator was split on the wrong one.
    return len({cell for cell in cells if len(cell) < 200 and not re.search(r"[\t;|,]", cell) and is_column(cell)})


def _split(text: IO[str], separator: str, width: int, spaced: bool) -> Iterator[Cells]:
    """Rows of cells. A stray quote spoils its own row only: the lines that it swallowed are read again."""
    lines = read_lines(text)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while True:
            if len(taken) > _LONG_CELL_LINES and not again:
                block = checked(text.read(HEAD_BYTES) + text.readline(MAX_ROW_CHARACTERS + 1))
                again.extend([block] if block and '"' not in block.replace('""', "") else _lines_of(block))
            if (line := again.popleft() if again else next(lines, None)) is None:
                return
            taken.append(line)
            yield line

    def start_reader(source: Iterable[str], **options: Any) -> Iterator[list[str]]:
        return csv.reader(source, delimiter=separator, strict=True, skipinitialspace=spaced, **options)

    number, reread, reader = 1, 0, start_reader(feed())
    while True:
        taken.clear()
        cells: list[str] | BadRow
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error):
                last = number + _skip_cell(feed(), taken) - 1
                yield number, BadRow(f"{too_long().message} Its cell runs to line {last}.", too_long().remedy)
                number, reader = last + 1, start_reader(feed())
                continue
            reread += sum(piece.count("\n") for piece in taken[1:])
            if reread > 10 * number + 2_000_000:
                yield number, BadRow("The quotes are unbalanced. Nothing after this could be read.", _REQUOTE)
                return
            again.extendleft(reversed([line for piece in taken[1:] for line in _lines_of(piece)]))
            del taken[1:]
            reader = start_reader(feed())
            cells = _loosely(taken[0], separator, width, start_reader)
        yield number, next((line.problem for line in taken if isinstance(line, Damaged)), cells)
        number += len(taken) if len(taken) <= _LONG_CELL_LINES else sum(piece.count("\n") for piece in taken)


def _lines_of(piece: str) -> Iterable[str]:
    return [piece] if piece.count("\n") == 1 and piece[-1] == "\n" else read_lines(io.StringIO(piece, "\n"))


def _skip_cell(pieces: Iterator[str], taken: list[str]) -> int:
    """Reads on to the quote that closes a cell, so that its text is not taken for rows. Returns the row's lines."""
    quotes = lines = 0
    while True:
        quotes += sum(piece.count('"') for piece in taken)
        lines += sum(piece.count("\n") or 1 for piece in taken if piece)
        taken[:] = [""] * (_LONG_CELL_LINES + 1)
        if quotes % 2 == 0 or next(pieces, None) is None:
            return lines


def _loosely(line: str, separator: str, width: int, read: Callable[..., Iterator[list[str]]]) -> list[str] | BadRow:
    """One line from a writer that escapes quotes with a backslash, or that does not treat them specially."""
    if '\\"' in line:
        try:
            return next(read([line], escapechar="\\"))
        except csv.Error:
            pass
    cells = line.rstrip("\n").split(separator)
    if len(cells) == width and (separator == "\t" or not any(cell.count('"') % 2 for cell in cells)):
        return cells
    return BadRow("A quote is not closed, or is followed by more text.", _REQUOTE)


def table_records(rows: Iterator[Cells], name: str, is_column: IsColumn) -> Iterator[Placed]:
    filled = (row for row in rows if isinstance(row[1], BadRow) or any(cell.strip("\x1a \t\xa0") for cell in row[1]))
    first = list(islice(filled, HEADER_WITHIN))
    if not first:
        return
    at = max(range(len(first)), key=lambda position: count_known(first[position][1], is_column))
    header = first[at][1]
    if isinstance(header, BadRow):
        raise JudgecError(f"{name}, line {first[at][0]}: {header.message}", header.remedy)
    names = _column_names(header, name, is_column)
    width = max(position for position, column in enumerate(names, 1) if column)
    for number, cells in _mark_broken_rows(chain(first[at + 1 :], filled), width):
        if isinstance(cells, BadRow):
            yield number, cells
        elif any(cell.strip() for cell in cells[width:]):
            yield number, BadRow(f"The row has more cells than the header's {width}.", _REQUOTE)
        elif cells != header and not _is_footer(cells):
            record: dict[str, Any] = dict.fromkeys(names)
            record.update((key, cell) for key, cell in zip(names, cells, strict=False) if cell is not UNREADABLE)
            record.pop("", None)
            yield number, record


def _is_footer(cells: list[str]) -> bool:
    """The end of a Markdown code block, or a line of totals with no text beside its title."""
    title, *rest = [cell.strip() for cell in cells if cell.strip()] or [""]
    if len(cells) == 1:
        return title == "```"
    is_total = re.fullmatch(r"(grand |sub)?totals?:?|average:?", title, re.IGNORECASE) and "" in cells
    return bool(is_total) and not any(re.search(r"[^\W\d]", cell) for cell in rest if cell is not UNREADABLE)


def _column_names(header: list[str], name: str, is_column: IsColumn) -> list[str]:
    names: list[str] = []
    seen: set[str] = set()
    for position, cell in enumerate(header, 1):
        column = cell.strip().strip("\ufeff\u200b")
        if is_column(column) and simple_name(column) in seen:
            raise JudgecError(f"{name} has two columns called {column!r}.", "Rename or remove one of them.")
        seen.add(simple_name(column))
        names.append(f"{column}.{position}" if column and column in names else column)
    return names


def _mark_broken_rows(rows: Iterable[Cells], width: int) -> Iterator[Cells]:
    """A short row may just lack its last, empty cells. Neighbours that add up to one row are a broken line."""
    held: list[Cells] = []
    separators = 0
    for number, cells in rows:
        short = not isinstance(cells, BadRow) and len(cells) < width
        if short and not isinstance(cells, BadRow):
            held.append((number, cells))
            separators += len(cells) - 1
            if separators < width - 1 and len(held) < 1000:
                continue
        if separators == width - 1 and held:
            yield held[0][0], BadRow(f"The row is broken over lines {held[0][0]} to {held[-1][0]}.", _REQUOTE)
        else:
            yield from held
        held, separators = [], 0
        if not short:
            yield number, cells
    yield from held
