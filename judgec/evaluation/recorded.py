"""Verdicts that were given earlier: in a file of results, or in a column of the data."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from judgec.data import read_results
from judgec.data.labels import UnknownLabel, read_label
from judgec.data.result_tables import restore
from judgec.data.values import plain_value
from judgec.evaluation.labels import as_number, field_of
from judgec.spec.errors import JudgecError
from judgec.spec.results import (
    DEFAULT_PASS_MARK,
    Comparison,
    Ranking,
    Result,
    Score,
    bare_score,
    failed_result,
    read_result,
)
from judgec.spec.rows import Row

# A file of results, or its rows.
Results: TypeAlias = str | os.PathLike[str] | Iterable[Mapping[str, Any]]
_MAY_BE_NULL = ("score", "passed", "p_pass", "winner", "p_a", "assured")


def name_of(results: Results) -> str:
    return os.path.basename(results) if isinstance(results, str | os.PathLike) else "the results"  # noqa: PTH119


def records_of(results: Results) -> Iterable[Mapping[str, Any]]:
    if hasattr(results, "iloc"):
        return _in_frame(results)
    return read_results(os.fspath(results)) if isinstance(results, str | os.PathLike) else results


def _in_frame(frame: Any) -> Iterator[Mapping[str, Any]]:
    """What `to_pandas` made, perhaps filtered since. A frame fills in the fields that a row never had."""
    for record in frame.to_dict("records"):
        row = restore(plain_value(record), from_cells=False)
        yield {name: value for name, value in row.items() if value is not None or name in _MAY_BE_NULL}


def results_by_id(results: Results) -> dict[str, Mapping[str, Any]]:
    records: dict[str, Mapping[str, Any]] = {}
    for record in records_of(results):
        if records.setdefault(str(record.get("id")), record) is not record:
            raise JudgecError(
                f"{name_of(results)} has the id {record.get('id')!r} twice.", "Give every row its own id."
            )
    return records


def from_results(results: Results, rows: Iterable[Row]) -> Iterator[Result]:
    """Each row's result among those that `run` or `ask` wrote. A row that they lack is an error."""
    records, matched = results_by_id(results), 0
    for row in rows:
        record = records.get(str(row.id), {})
        matched += bool(record)
        if {"single": "score", "pair": "winner", "group": "scores"}[row.shape] not in record:
            yield failed_result(row, f"{name_of(results)} has no result for it")
        else:
            yield read_result({"passed": _passes(as_number(record.get("score"))), **record})
    if not matched:
        raise JudgecError(f"No id in {name_of(results)} is in the data.", "Give the data that they were made from.")


def from_column(column: str, rows: Iterable[Row]) -> Iterator[Result]:
    found = 0
    for row in rows:
        found += field_of(row, column) is not None
        yield in_column(row, column)
    if not found:
        raise JudgecError(f"No row has a field {column}.", "Give its name, with dots for nested fields.")


def in_column(row: Row, column: str, pass_mark: float | None = None) -> Result:
    """The verdict or score that another judge left in one of the row's fields."""
    value = field_of(row, column)
    if row.shape == "single":
        return _score(value, pass_mark)
    if row.shape == "group":
        values = value if isinstance(value, list) else [None] * len(row.responses)
        return Ranking("ok" if value else "abstain", tuple(map(_score, values)))
    try:
        # Only the reader knows what the numbers in a data set's own labels mean.
        winner = row.label if column == row.label_column else read_label(value, {})
    except UnknownLabel:
        return failed_result(row, f"{column} is {value!r:.40}, which is not a, b or tie")
    return Comparison("ok" if winner else "abstain", winner, None)


def _score(value: object, pass_mark: float | None = None) -> Score:
    number = as_number(value)
    score = bare_score(number, _passes(number, pass_mark))
    if isinstance(value, Mapping):
        score.criteria = {str(name): as_number(each) for name, each in value.items()}
    return score


def _passes(score: float | None, pass_mark: float | None = None) -> bool | None:
    return score >= (pass_mark or DEFAULT_PASS_MARK) if score is not None and 0 <= score <= 1 else None
