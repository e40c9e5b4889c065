"""Markdown tables: a criterion in each row, or a score level in each row."""

import re
from dataclasses import replace

from judgec.rubrics.items import Place, plain, read_item, read_weight
from judgec.rubrics.leads import Lead, read_title
from judgec.rubrics.levels import GRADE, Level, describe_levels
from judgec.rubrics.outline import Block
from judgec.rubrics.polarity import slant_of, take_mark
from judgec.spec.rubric import Requirement

_ROLES = {
    "number": r"#|no\.?|id|",
    "weight": r"(?:max(?:imum)? )?(?:weight(?:ing)?|points?|pts|marks|%|share|score)(?: ?\(%\))?",
    "force": r"required\??|must\??|type|rule\??|severity|priority|polarity|mandatory\??",
    "name": r"name|criteri(?:on|a)|dimension|category|aspect|area|metric|quality",
    "text": r"description|requirements?|definition|details?|question|check|expectations?|what .*|meaning|standard",
}
_SCORE = re.compile(
    r"(?:(?:score|level) )?(\d{1,3})(?: ?[-–] ?(\d{1,3}))?(?!\d|%)\b.{0,25}|.{1,25}\((\d{1,3})(?: \w+)?\)", re.I
)
_FORCEFUL = re.compile(r"yes|y|true|x|✓|must|required|mandatory|rule|hard|critical|veto|blocker", re.IGNORECASE)


def read_table(table: Block, lead: Lead) -> tuple[list[Requirement], list[Level]]:
    """The criteria of a table and their levels; no criteria if the table is only the levels of one."""
    header, *rows = [[plain(cell) for cell in row] for row in table.rows]
    scores = [_score(row[0]) for row in rows]
    if re.match(r"(?i)score|level|rating|grade|points|band", header[0]) and rows and all(scores) and len(header) > 1:
        levels = [(*score, " - ".join(filter(None, row[1:]))) for score, row in zip(scores, rows, strict=True) if score]
        if not re.match(r"(?i)points", header[0]) or any(level[0] == 0 for level in levels):
            if len(header) == 2 or any(_role(title) == "text" for title in header[1:]):
                return [], levels
            header, *rows = map(list, zip(header, *rows, strict=True))  # A criterion in each column.
            header[0] = "criterion"
    columns = [read_title(title, lead, has_colon=True) for title in header]
    if any(role == "lead" for role, _ in columns) and all(_role(title) == "other" for title in header):
        cells = [(column, cell) for row in rows for (_, column), cell in zip(columns, row, strict=True) if cell]
        return [column.apply(read_item(cell, table.place)) for column, cell in cells], []  # "Do" beside "Don't".
    criteria: list[Requirement] = []
    levels = []
    for offset, row in enumerate(rows, 2):
        if any(row) and not re.fullmatch(r"(?i)total:?", next(filter(None, row))):
            criterion, own_levels = _read_row(header, row, table.place._replace(line=table.place.line + offset))
            name, is_a_fault = take_mark(criterion.name)
            is_a_fault |= any(
                _role(title) == "force" and take_mark(f"({cell})")[1] for title, cell in zip(header, row, strict=True)
            )
            own = lead._replace(faults=True) if is_a_fault or slant_of(header[0]) in ("fault", "avoid") else lead
            criteria.append(own.apply(replace(criterion, name=name)))
            levels += own_levels
    return criteria, levels


def grades_in(table: Block) -> str:
    """The lines of a table whose rows are grades in words, such as PASS, PARTIAL and FAIL; "" for any other."""
    rows = [[plain(cell) for cell in row] for row in table.rows]
    # Under such a title, any short name is a grade.
    is_titled = re.fullmatch(r"(?i)grade|verdict|rating|band", rows[0][0])
    grade = rf"{GRADE}|[A-F][+-]?" + r"|\D{1,24}" * bool(is_titled)
    rows = rows if re.fullmatch(GRADE, rows[0][0], re.IGNORECASE) else rows[1:]
    if len(rows) < 2 or not all(re.fullmatch(grade, row[0], re.IGNORECASE) for row in rows):
        return ""
    return "\n".join(f"{row[0]}: {' - '.join(filter(None, row[1:]))}" for row in rows)


def _role(title: str) -> str:
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, title, re.IGNORECASE)), "other")


def _score(text: str) -> tuple[float, float] | None:
    match = _SCORE.fullmatch(text)
    return (float(match[1] or match[3]), float(match[2] or match[1] or match[3])) if match else None


def _read_row(header: list[str], row: list[str], place: Place) -> tuple[Requirement, list[Level]]:
    cells: dict[str, list[tuple[str, str]]] = {}
    levels: list[Level] = []
    for title, cell in zip(header, row, strict=True):
        if cell.strip("-–— "):
            role = _role(title)
            if score := _score(title):
                levels.append((*score, cell))
            elif role != "number" or len(cell) > 4:
                cells.setdefault("name" if role == "number" else role, []).append((title, cell))
    others = cells.get("other", [])
    said = [cell for role in ("name", "text") for _, cell in cells.get(role, [])] or [cell for _, cell in others[:1]]
    if not said:
        raise place.error("this row has no criterion.", 'Put it in a column called "Criterion".')
    others = [(title, cell) for title, cell in others if cell not in said]
    if len(said) == 1 and len(others) == 1 and not levels:
        said.append(others.pop()[1])
    label = read_item(said[0], place)
    item = label if len(said) == 1 else replace(read_item(". ".join(said[1:]), place), name=label.text)
    weight, rule = item.weight or label.weight, item.rule or label.rule
    for title, cell in cells.get("weight", [])[:1]:
        if _FORCEFUL.fullmatch(cell) or cell.lower() == "pass/fail":
            rule = True
        else:
            weight = read_weight(f"{cell}%" if "%" in title else cell, place)
    rule = rule or any(_FORCEFUL.fullmatch(cell) for _, cell in cells.get("force", []))
    guidance = "\n".join(filter(None, [describe_levels(levels), *(f"{title}: {cell}" for title, cell in others)]))
    name = item.name or (item.text if guidance and len(item.text.split()) <= 4 else "")
    return replace(item, name=name, weight=weight, rule=rule, guidance=guidance), levels
