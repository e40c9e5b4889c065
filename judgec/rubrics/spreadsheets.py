"""Checklists saved from a spreadsheet as CSV."""

import csv
import io
import re

from judgec.data.tables import find_separator
from judgec.spec.errors import JudgecError

_TITLE = re.compile(
    r"criteri(?:on|a)|requirements?|description|weight(?:ing)?|points?|score|name|checks?|question", re.I
)
_HEADER_WITHIN = 10
_SNIFFED_CHARACTERS = 20_000


def delimited_rows(text: str, origin: str) -> list[list[str]]:
    """The header and the rows under it; nothing if the text is not such a table."""
    is_named_so = origin.lower().endswith((".csv", ".tsv"))
    start = text[:_SNIFFED_CHARACTERS] if is_named_so else text.lstrip()[:_SNIFFED_CHARACTERS].partition("\n")[0]
    rows = _cells(text, find_separator(start, _is_title, ",;\t" if is_named_so else ",;")[0])
    for at, header in enumerate(rows[: _HEADER_WITHIN if is_named_so else 1]):
        titles = sum(map(_is_title, header))
        if titles > 1 or (titles and is_named_so and sum(map(bool, header)) > 1):
            if long := next((row for row in rows[at:] if any(row[len(header) :])), None):
                remedy = "Put double quotes around each cell that holds a separator."
                raise JudgecError(f"{origin}: the row {long[0][:40]!r} has more cells than the header.", remedy)
            return rows[at:]
    return _headless(text, origin) if is_named_so else []


def _is_title(cell: str) -> bool:
    return bool(_TITLE.fullmatch(cell.strip()))


def _cells(text: str, separator: str) -> list[list[str]]:
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text), delimiter=separator)]
    except csv.Error:
        return []
    return [row for row in rows if any(row)]


def _headless(text: str, origin: str) -> list[list[str]]:
    """One column needs no header. Several do, or a weight could be taken for part of its criterion."""
    rows = [list(filter(None, row)) for row in _cells(text, ",")]
    if any(len(row) > 1 or re.search(r"[;\t]", row[0]) for row in rows):
        raise JudgecError(f"{origin} has no header.", 'Add a first row, such as "criterion,weight".')
    return [["criterion"], *(row for row in rows if not _TITLE.fullmatch(row[0]))]


def as_markdown(rows: list[list[str]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) for row in rows]
    return "".join(f"| {line} |\n" for line in (lines[0], " | ".join("-" * len(rows[0])), *lines[1:]))
