"""Records from CSV, TSV and workbooks. Every cell stays text, so "None" and "NA" are answers."""

import csv
import io
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, TypeAlias

from judgec.data.json_records import Placed
from judgec.data.streams import Damaged, read_lines
from judgec.data.values import MAX_ROW_CHARACTERS, BadRow, simple_name, too_long
from judgec.spec.errors import JudgecError, JudgecWarning

Cells: TypeAlias = tuple[int, list[str] | BadRow]
# Whether a cell is the name of a column that the caller is looking for.
IsColumn: TypeAlias = Callable[[str], bool]

HEADER_WITHIN = 50
_EXCEL_CELL_LIMIT = 32_767
_REQUOTE = "Put double quotes around each cell that holds a separator, a line break or a quote."


def delimited_records(start: str, text: IO[str], name: str, is_column: IsColumn) -> Iterator[Placed]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    separator, header = _separator(start, is_column)
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:] if cell)
    rows = _split(read_lines(text, name), separator, len(header), spaced)
    return _records(rows, name, is_column)


def _separator(start: str, is_column: IsColumn) -> tuple[str, list[str]]:
    """The separator under which some early line looks most like a header, and that line's cells."""
    lines = start.splitlines()[:HEADER_WITHIN]
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0], re.IGNORECASE)
    options = [(mark, next(csv.reader([line], delimiter=mark), [])) for mark in ",\t;|" for line in lines]
    if declared:
        options = [(declared[1], next(csv.reader([line], delimiter=declared[1]), [])) for line in lines]
    best = max(options, key=lambda option: _known(option[1], is_column))
    if _known(best[1], is_column):
        return best
    return max(options[:: len(lines)], key=lambda option: len(option[1]))


def _known(cells: list[str] | BadRow, is_column: IsColumn) -> int:
    if isinstance(cells, BadRow):
        return 0
    # A cell that still holds a separator was split on the wrong one.
    return len({cell for cell in cells if len(cell) < 200 and not re.search(r"[\t;|,]", cell) and is_column(cell)})


def _split(lines: Iterator[str], separator: str, width: int, spaced: bool) -> Iterator[Cells]:
    """Rows of cells. A stray quote spoils its own row only: the lines that it swallowed are read again."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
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
            reread += len(taken) - 1
            if reread > 10 * number + 2_000_000:
                yield number, BadRow("The quotes are unbalanced. Nothing after this could be read.", _REQUOTE)
                return
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = start_reader(feed())
            cells = too_long() if "limit" in str(error) else _loosely(taken[0], separator, width, start_reader)
        yield number, next((line.problem for line in taken if isinstance(line, Damaged)), cells)
        number += len(taken)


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


def _records(rows: Iterator[Cells], name: str, is_column: IsColumn) -> Iterator[Placed]:
    filled = (row for row in rows if isinstance(row[1], BadRow) or any(cell.strip("\x1a \t\xa0") for cell in row[1]))
    first = list(islice(filled, HEADER_WITHIN))
    if not first:
        return
    at = max(range(len(first)), key=lambda position: _known(first[position][1], is_column))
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
        elif cells != header:
            record: dict[str, Any] = dict.fromkeys(names)
            record.update(zip(names, cells, strict=False))
            record.pop("", None)
            yield number, record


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


def workbook_records(content: Path | bytes, name: str, sheet: str | None, is_column: IsColumn) -> Iterator[Placed]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(
            io.BytesIO(content if isinstance(content, bytes) else content.read_bytes())
        )
        visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        wanted = [each for each in book.sheet_names if each.casefold() == sheet.casefold()] if sheet else visible
        sheets = {each: book.get_sheet_by_name(each) for each in wanted}
    except CalamineError as error:
        remedy = "Save it again as XLSX or CSV, without a password."
        raise JudgecError(f"{name} is not a workbook that can be read ({error}).", remedy) from None
    if not sheets:
        raise JudgecError(f"{name} has no sheet {sheet!r}.", f"Give --sheet one of: {', '.join(book.sheet_names)}.")
    known = {
        title: max((_known(cells, is_column) for _, cells in islice(_sheet_rows(each), HEADER_WITHIN)), default=0)
        for title, each in sheets.items()
    }
    best = max(known, key=lambda title: (known[title], sheets[title].height > 0))
    if len(rivals := [title for title in known if known[title] >= min(2, max(1, known[best]))]) > 1:
        raise JudgecError(f"{name} has rows on several sheets.", f"Give --sheet one of: {', '.join(rivals)}.")
    if sheets[best].merged_cell_ranges:
        rows = _fill_merged(_sheet_rows(sheets[best]), sheets[best])
    else:
        rows = _sheet_rows(sheets[best])
    return _records(_warn_if_cut(rows, name), name, is_column)


def _sheet_rows(sheet: Any) -> Iterator[Cells]:
    if sheet.height:
        for number, row in enumerate(sheet.iter_rows(), 1):
            yield number, [_cell_text(cell) for cell in row]


def _fill_merged(rows: Iterator[Cells], sheet: Any) -> Iterator[Cells]:
    """A prompt merged down over several responses belongs to each of them."""
    reaches = {(top + 1, left - sheet.start[1]): bottom + 1 for (top, left), (bottom, _) in sheet.merged_cell_ranges}
    carried: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        if not isinstance(cells, BadRow):
            for column, cell in enumerate(cells):
                if (number, column) in reaches:
                    carried[column] = reaches[number, column], cell
                elif column in carried and number <= carried[column][0]:
                    cells[column] = carried[column][1]
        yield number, cells


def _warn_if_cut(rows: Iterator[Cells], name: str) -> Iterator[Cells]:
    for number, cells in rows:
        if not isinstance(cells, BadRow) and any(len(cell) == _EXCEL_CELL_LIMIT for cell in cells):
            message = f"{name}, row {number}: a cell is at Excel's limit of 32,767 characters, so it was probably cut."
            warnings.warn(f"{message} Export such text as CSV or JSONL.", JudgecWarning, stacklevel=2)
        yield number, cells


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        # Excel shows fifteen digits, and hides the binary remainder of a sum such as 0.1 + 0.2.
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
