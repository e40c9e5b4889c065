"""Single values: limits, ids, and what a spreadsheet cell or a data frame holds."""

import json
import re
from collections.abc import Mapping
from typing import Any

from judgec.spec.errors import JudgecError

MAX_ROW_CHARACTERS = 32_000_000
MAX_DEPTH = 100

_INTEGER = re.compile(r"(0|-?[1-9][0-9]{0,14})(?:\.0+)?")
_DECIMAL = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})?(?:\.[0-9]+)?(?:(?<=[0-9])[eE][-+][0-9]{1,2})?")
# With three digits after the comma, "1,234" could be either a decimal or a thousand.
_DECIMAL_COMMA = re.compile(r"-?(?:0,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{4,}))")
_PERCENTAGE = re.compile(r"-?[0-9]{1,3}(?:\.[0-9]+|,[0-9]{1,2})?%")
_PYTHON_ITEM = re.compile(r"""('(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|\})(\s++(?=['"{]))?""")


class BadRow(JudgecError):
    """One row cannot be read. The rest of the file goes on."""


def too_long() -> BadRow:
    return BadRow(f"The row is longer than {MAX_ROW_CHARACTERS:,} characters.", "Shorten it, or write one row a line.")


def too_deep() -> BadRow:
    return BadRow(f"A value is nested more than {MAX_DEPTH} levels deep.", "Flatten it, or store it as text.")


def plain_value(value: Any, depth: int = 0) -> Any:
    """`value` in JSON's types. Arrays become lists, and every way of saying "missing" becomes None."""
    if value is None or type(value) in (str, int, bool):
        return value
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, float):
        return float(value) if value == value else None
    if isinstance(value, Mapping):
        return {str(key): plain_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain_value(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    for conversion in ("tolist", "model_dump"):
        if hasattr(value, conversion):
            return plain_value(getattr(value, conversion)(), depth + 1)
    return None if type(value).__name__ in ("NAType", "NaTType") else str(value)


def structured(cell: Any) -> Any:
    """The list or mapping that a cell spells as JSON, Python or NumPy would, or else the cell itself."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    if text[:1] + text[-1:] not in ("[]", "{}"):
        return cell
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _python_literal(text, cell)


def _python_literal(text: str, otherwise: str) -> Any:
    import ast
    import warnings

    if text[1:].lstrip()[:1] not in "'\"{[":
        return otherwise
    # NumPy prints no commas, and Python would join the neighbouring strings into one.
    text = _PYTHON_ITEM.sub(lambda match: match[1] + ("," if match[2] else ""), text)
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return otherwise
    return value if isinstance(value, list | dict) else otherwise


def typed(cell: str) -> Any:
    """What a cell outside the text columns stands for: nothing, a number, a truth value, a list or text."""
    text = cell.strip()
    if not text:
        return None
    if whole := _INTEGER.fullmatch(text):
        return int(whole[1])
    if text[-1].isdigit() and _DECIMAL.fullmatch(text):
        return float(text)
    if _DECIMAL_COMMA.fullmatch(text):
        return float(text.replace(",", "."))
    if _PERCENTAGE.fullmatch(text):
        return float(text[:-1].replace(",", ".") + "e-2")
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    return structured(text)


def as_id(value: Any, *, from_cell: bool = False) -> str | int | None:
    """An id as its author wrote it, although a table made it text or a float. "007" stays text."""
    if isinstance(value, str):
        if from_cell:
            value = value.strip()
            if whole := _INTEGER.fullmatch(value):
                return int(whole[1])
        return value or None
    if isinstance(value, float):
        return None if value != value else int(value) if value.is_integer() else str(value)
    return value if value is None or type(value) is int else str(value)


def simple_name(name: object) -> str:
    """A column's name without its case, spaces and punctuation: "Response A" and "response_a" are the same."""
    return "".join(filter(str.isalnum, str(name).casefold()))


def follow(value: Any, path: str) -> Any:
    """The value at a dotted path such as `choices.0.text`, or None."""
    value = structured(value)
    if isinstance(value, list):
        value = {str(position): item for position, item in enumerate(value)}
    if not isinstance(value, Mapping):
        return None
    if path in value:
        return value[path]
    for key, item in value.items():
        if path.startswith(f"{key}.") and (found := follow(item, path[len(str(key)) + 1 :])) is not None:
            return found
    return None
