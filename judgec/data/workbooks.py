"""Records from XLSX, XLS and ODS workbooks, each cell as the text that it shows."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, TypeAlias

from judgec.data.json_records import Placed
from judgec.data.tables import HEADER_WITHIN, UNREADABLE, Cells, IsColumn, count_known, table_records
from judgec.data.values import BadRow
from judgec.spec.errors import JudgecError, warn

MAX_UNPACKED_BYTES = 2_000_000_000
_MOST_CELLS = 100_000_000
_EXCEL_CELL_LIMIT = 32_767
# Any element may have a namespace prefix, and a row or cell that follows the last one need not say where it is.
_ROW_OR_CELL = re.compile(
    rb"<(?:\w++:)?(row|c)((?:\s[^<>]*+)?/?)>"
    rb"(\s*+<(?:\w++:)?f\b[^<>]*+(?:(?<=/)>|>[^<]*+</[\w:]++>)\s*+(?:<(?:\w++:)?v ?/>|<(?:\w++:)?v></|</))?"
)
_POSITION = re.compile(rb"""\sr=["']([A-Z]{0,3})([0-9]{1,7})""")
_TYPE = re.compile(rb"""\st=["'](\w+)""")
_STYLE = re.compile(rb"""\ss=["']([0-9]+)""")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "5": "$#,##0", "6": "$#,##0", "7": "$#,##0.00", "8": "$#,##0.00"}

# By row and column: UNREADABLE, or a number format that changes what the cell says.
Marks: TypeAlias = dict[tuple[int, int], str]


def workbook_records(content: bytes, name: str, sheet: str | None, is_column: IsColumn) -> Iterator[Placed]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        marks = _survey(content, name) if content.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        wanted = [each for each in book.sheet_names if each.casefold() == sheet.casefold()] if sheet else visible
        sheets = {each: book.get_sheet_by_name(each) for each in wanted}
    except (CalamineError, zipfile.BadZipFile, KeyError, SyntaxError, RuntimeError) as error:
        remedy = "Save it again as XLSX or CSV, without a password. Unpack a ZIP archive of several files first."
        raise JudgecError(f"{name} is not a workbook that can be read ({error}).", remedy) from None
    if not sheets:
        raise JudgecError(f"{name} has no sheet {sheet!r}.", f"Give --sheet one of: {', '.join(book.sheet_names)}.")
    known = {
        title: max((count_known(row, is_column) for _, row in islice(_rows(each, {}), HEADER_WITHIN)), default=0)
        for title, each in sheets.items()
    }
    best = max(known, key=lambda title: (known[title], sheets[title].height > 0))
    if len(rivals := [title for title in known if known[title] >= min(2, max(1, known[best]))]) > 1:
        raise JudgecError(f"{name} has rows on several sheets.", f"Give --sheet one of: {', '.join(rivals)}.")
    return table_records(_warn_if_cut(_rows(sheets[best], marks.get(best, {})), name), name, is_column)


def _survey(content: bytes, name: str) -> dict[str, Marks]:
    """Each sheet's errors and uncomputed formulas, which calamine reads as empty, and its numbers with units.

    A response that starts with "=" or "-" often ends up as an error. A sheet too large to hold is refused.
    """
    from xml.etree import ElementTree

    found: dict[str, Marks] = {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise JudgecError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes.", "Export it as CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            return found
        has_styles = "xl/styles.xml" in archive.namelist()
        units = _formats_with_units(ElementTree.fromstring(archive.read("xl/styles.xml"))) if has_styles else {}
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"].removeprefix("/xl/") for link in links}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.attrib.items() if key.endswith("}id")), "")
            cells, height, width = found.setdefault(sheet.attrib["name"], {}), 0, 0
            for row, column, attributes, lacks_value in _cells(archive.read(f"xl/{targets[link]}")):
                height, width = max(height, row), max(width, column)
                kind = found_type[1] if (found_type := _TYPE.search(attributes)) else b""
                if kind == b"e" or (lacks_value and kind != b"str"):
                    cells[row, column - 1] = UNREADABLE
                elif units and (style := _STYLE.search(attributes)) and int(style[1]) in units:
                    cells[row, column - 1] = units[int(style[1])]
            if height * width > _MOST_CELLS:
                raise JudgecError(f"{name} spans more than {_MOST_CELLS:,} cells.", "Delete the stray cells.")
    return found


def _cells(sheet: bytes) -> Iterator[tuple[int, int, bytes, bool]]:
    """Each filled cell's row, column and attributes, and whether it is a formula with no value."""
    row = column = 0
    for element in _ROW_OR_CELL.finditer(sheet):
        position = _POSITION.search(element[2])
        if element[1] == b"row":
            row, column = int(position[2]) if position else row + 1, 0
            continue
        column += 1
        if position:
            row, column = int(position[2]), sum((code - 64) * 26**at for at, code in enumerate(position[1][::-1]))
        if not element[2].endswith(b"/"):
            yield row, column, element[2], bool(element[3])


def _formats_with_units(styles: Any) -> dict[int, str]:
    """By style number. Excel stores the answer "25%" as 0.25, and "$12.50" as 12.5."""
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = ((_BUILT_IN_FORMATS | own).get(each.get("numFmtId"), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    # Brackets hold a colour or a locale, and after "$" a currency sign.
    shown = (re.sub(r"\[(?:\$([^\]-]*))?[^\]]*\]", r"\1", code.partition(";")[0]) for code in codes)
    return {number: code for number, code in enumerate(shown) if re.search("0%|[$€£¥₹]", code)}


def _with_unit(number: float, code: str) -> str:
    if "0%" in code:
        return f"{100 * number:.12g}%"
    before, digits, after = (*re.split(r"([#0][#0,.]*)", re.sub(r'[_*].|["\\]', "", code), maxsplit=1), "", "")[:3]
    places = len(digits.partition(".")[2])
    grouping = "," if "," in digits else ""
    amount = f"{abs(number):{grouping}.{places}f}" if round(number, places) == number else f"{abs(number):.15g}"
    return f"{'-' * (number < 0)}{before}{amount}{after}".strip()


def _rows(sheet: Any, marks: Marks) -> Iterator[Cells]:
    if not sheet.height:
        return
    # Rows are given from the sheet's first, but columns from the first that is used.
    first_column = sheet.start[1]
    # A prompt merged down over several responses belongs to each of them.
    merged = {(top + 1, left): bottom + 1 for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()}
    carried: dict[int, tuple[int, str]] = {}
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = []
        for column, cell in enumerate(row, first_column):
            mark = marks.get((number, column), "")
            text = mark if mark is UNREADABLE else _cell_text(cell, mark)
            if (number, column) in merged:
                carried[column] = merged[number, column], text
            last_row, above = carried.get(column, (0, ""))
            cells.append(above if number <= last_row else text)
        yield number, cells


def _warn_if_cut(rows: Iterator[Cells], name: str) -> Iterator[Cells]:
    for number, cells in rows:
        if not isinstance(cells, BadRow) and any(len(cell) == _EXCEL_CELL_LIMIT for cell in cells):
            message = f"{name}, row {number}: a cell is at Excel's limit of 32,767 characters, so it was probably cut."
            warn(f"{message} Export such text as CSV or JSONL.")
        yield number, cells


def _cell_text(cell: object, unit_format: str) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if unit_format and isinstance(cell, int | float):
        return _with_unit(cell, unit_format)
    if isinstance(cell, float):
        # Excel shows fifteen digits, and hides the binary remainder of a sum such as 0.1 + 0.2.
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
