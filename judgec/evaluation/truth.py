"""The labels of rows: a winner for a pair, or a rating or pass/fail for each response."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row

_USUAL_FIELDS = ("label", "rating", "ratings", "human_score", "passed", "pass", "score")
_WORDS = dict.fromkeys(("pass", "passed", "true", "yes", "good"), 1.0)
_WORDS |= dict.fromkeys(("fail", "failed", "false", "no", "bad"), 0.0)
# A pair's label, as a rating for each side.
_SIDES = {"a": (1.0, 0.0), "b": (0.0, 1.0), "tie": (0.5, 0.5)}

Ratings = tuple[float, ...]


class Truth:
    """Gives each response of a row a number, higher for better. `target` is a field's plain or dotted name;
    `labels_from` is a result file, of `judgec ask` for one, whose verdicts stand in for labels."""

    def __init__(self, target: str | None = None, labels_from: Path | None = None) -> None:
        self.target = target
        self._recorded = None if labels_from is None else results_by_id(labels_from)
        # What was read, for messages and manifests.
        self.name = target or (labels_from.name if labels_from else "")

    def of(self, row: Row) -> Ratings | None:
        """None for a row without a label."""
        if row.problem:
            return None
        if self._recorded is not None:
            record = self._recorded.get(str(row.id), {})
            value = record.get({"single": "score", "pair": "winner", "group": "scores"}[row.shape])
        elif self.target is None and row.shape == "pair":
            value, self.name = row.label, self.name or "label" * bool(row.label)
        else:
            self.target = self.target or next((name for name in _USUAL_FIELDS if row.get(name) is not None), None)
            value, self.name = row.get(self.target) if self.target else None, self.target or ""
        if value is None or value == "" or value != value:
            return None
        return self._ratings(row, value)

    def _ratings(self, row: Row, value: Any) -> Ratings | None:
        is_list = isinstance(value, list | tuple)
        if row.shape == "pair" and not is_list:
            if side := _SIDES.get(str(value).strip().lower()):
                return side
            raise JudgecError(
                f"Row {row.id}: {self.name} is {value!r:.60}, which is not a, b or tie.",
                f"Say what it means, as in --map label={self.name} --labels 1=a,2=b,0=tie.",
            )
        values = value if row.shape != "single" and is_list else [value]
        if None in values:
            return None
        numbers = [as_number(each) for each in values]
        if len(numbers) != len(row.responses) or None in numbers:
            raise JudgecError(
                f"Row {row.id}: {self.name} is {value!r:.60}, which is not a rating or pass/fail for each response.",
                "Name the field that holds the labels with --target.",
            )
        return tuple(number for number in numbers if number is not None)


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


def results_by_id(path: Path) -> dict[str, dict[str, Any]]:
    from judgec.data import read_results

    records: dict[str, dict[str, Any]] = {}
    for record in read_results(path):
        if records.setdefault(str(record.get("id")), record) is not record:
            raise JudgecError(f"{path} has the id {record.get('id')!r} twice.", "Give every row its own id.")
    return records
