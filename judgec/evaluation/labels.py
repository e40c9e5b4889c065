"""Reading one row's label: a winner for a pair, or a rating or pass/fail for each response."""

import math
from collections.abc import Iterable, Mapping
from statistics import fmean
from types import MappingProxyType
from typing import Any, NamedTuple

from judgec.data.labels import UnknownLabel, read_label
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row

# The first response's share of a win.
CREDIT = {"a": 1.0, "b": 0.0, "tie": 0.5}
_WORDS = dict.fromkeys(("pass", "passed", "true", "yes", "good"), 1.0)
_WORDS |= dict.fromkeys(("fail", "failed", "false", "no", "bad"), 0.0)

Ratings = tuple[float, ...]


class Label(NamedTuple):
    # One for each response, higher for better. A pair's winner has 1, and its loser 0.
    ratings: Ratings
    # For a single response, its label on each quality or criterion.
    by_quality: Mapping[str, float] = MappingProxyType({})
    # Each person's own label, where the row keeps them: by quality, with "" for the overall one.
    votes: Mapping[str, Ratings] = MappingProxyType({})
    reason: str = ""


def label_of(row: Row, value: Any, name: str, *, by_quality: Any = None, reason: str = "") -> Label | None:
    """The label that `value`, from the field `name`, gives the row; None if it gives none."""
    if row.problem or value is None or value == "" or value != value or value == {}:
        return None
    is_list = isinstance(value, list | tuple)
    if row.shape == "pair" and not is_list:
        if (credit := CREDIT.get(str(value).strip().lower())) is None:
            raise JudgecError(
                f"Row {row.id}: {name} is {value!r:.60}, which is not a, b or tie.",
                f"Say what it means, as in --map label={name} --labels 1=a,2=b,0=tie.",
            )
        return Label((credit, 1 - credit), votes={"": _pair_votes(row, name)}, reason=reason)
    values = value if row.shape != "single" and is_list else [value]
    if None in values:
        return None
    ratings = tuple(number for each in values if (number := as_number(each)) is not None)
    if not len(ratings) == len(values) == len(row.responses):
        raise JudgecError(
            f"Row {row.id}: {name} is {value!r:.60}, which is not a rating or pass/fail for each response.",
            "Name the field that holds the labels with --target.",
        )
    if row.shape != "single":
        return Label(ratings, reason=reason)
    qualities = _by_quality(value if isinstance(value, Mapping) else by_quality)
    numbers = {key: number for key, each in qualities.items() if (number := as_number(each)) is not None}
    votes = {key: _numbers(each) for key, each in {**qualities, "": value}.items() if isinstance(each, list | tuple)}
    return Label(ratings, numbers, votes, reason)


def as_number(value: Any) -> float | None:
    """A number, or pass/fail as 1 and 0. Several raters or qualities give their mean."""
    if isinstance(value, Mapping | list | tuple):
        items: Iterable[Any] = value.values() if isinstance(value, Mapping) else value
        numbers = [as_number(item) for item in items if item is not None]
        return fmean(number or 0.0 for number in numbers) if numbers and None not in numbers else None
    if isinstance(value, str):
        value = _WORDS.get(value.strip().lower(), value.replace(",", "."))
    try:
        return float(value) if math.isfinite(float(value)) else None
    except (TypeError, ValueError, OverflowError):
        return None


def field_of(row: Row, name: str) -> Any:
    """A field, or the columns NAME.x and NAME.y that a table makes of a nested one."""
    if (value := row.get(name)) is not None:
        return value
    prefix = f"{name}."
    return {key[len(prefix) :]: cell for key, cell in row.fields.items() if str(key).startswith(prefix)} or None


def _by_quality(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {str(each.get("text")): each.get("met") for each in value if isinstance(each, Mapping)}
    return {str(key): each for key, each in value.items()} if isinstance(value, Mapping) else {}


def _numbers(values: Iterable[Any]) -> Ratings:
    return tuple(number for number in map(as_number, values) if number is not None)


def _pair_votes(row: Row, name: str) -> Ratings:
    """`annotations` are the votes behind `label`, and say nothing of any other field."""
    for field in ("label", "annotations") if name == "label" else (name,):
        if isinstance(values := row.get(field), list | tuple):
            try:
                return tuple(CREDIT[side] for value in values if (side := read_label(value, {})))
            except UnknownLabel:
                continue
    return ()
