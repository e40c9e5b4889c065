"""Rows with their labels and with what a judge made of them, which is all that fitting and evaluating need."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judgec.evaluation.truth import Ratings, Truth, as_number, results_by_id
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import Outcome
from judgec.spec.errors import JudgecError
from judgec.spec.results import Comparison, Ranking, Result, Score
from judgec.spec.rows import Row, Winner

_WINNERS: dict[str, Winner] = {"a": "a", "b": "b", "tie": "tie"}


class Observed(NamedTuple):
    row: Row
    result: Result
    ratings: Ratings | None
    # What each program said of each response; empty when the results come from elsewhere.
    outcomes: tuple[Outcome, ...] = ()

    @property
    def scores(self) -> list[float | None]:
        """One for each response, or none at all for a pair that was compared whole."""
        if isinstance(self.result, Comparison):
            return [side.score for side in (self.result.a, self.result.b) if side]
        return self.result.scores if isinstance(self.result, Ranking) else [self.result.score]


def observe(
    judge: Judge, rows: Iterable[Row], truth: Truth, *, timed: bool = False, advance: Callable[[int], object] = int
) -> list[Observed]:
    observed = []
    for row, outcomes in judge.outcomes(rows, timed=timed):
        result = judge.combiner.result(row, [judge.combiner.score(outcome) for outcome in outcomes])
        observed.append(Observed(row, result, truth.of(row), (*outcomes,)))
        advance(len(observed))
    return observed


def from_results(path: Path, rows: Iterable[Row]) -> Iterator[tuple[Row, Result]]:
    """Each row with its result in a file that `run` or `ask` wrote. A row that the file lacks is an error."""
    records = results_by_id(path)
    matched = 0
    for row in rows:
        record = records.get(str(row.id), {"status": "error"})
        matched += str(row.id) in records
        status = record.get("status", "ok")
        if row.shape == "pair":
            yield row, Comparison(status, record.get("winner"), record.get("p_a"))
        elif row.shape == "group":
            yield row, Ranking(status, tuple(map(_score, record.get("scores") or [None] * len(row.responses))))
        else:
            yield row, Score(status, record.get("score"), record.get("criteria") or {}, record.get("coverage") or 0.0)
    if not matched:
        raise JudgecError(f"No id in {path} is in the data.", "Give the data that those results were made from.")


def from_column(column: str, rows: Iterable[Row]) -> Iterator[tuple[Row, Result]]:
    """Each row with the verdict or score that another judge left in one of its fields."""
    found = 0
    for row in rows:
        value = row.get(column)
        found += value is not None
        if row.shape == "pair":
            winner = _WINNERS.get(str(value).strip().lower())
            yield row, Comparison("ok" if winner else "abstain" if value is None else "error", winner, None)
        elif row.shape == "group":
            values = value if isinstance(value, list) else [None] * len(row.responses)
            yield row, Ranking("ok" if value else "abstain", tuple(map(_score, values)))
        else:
            yield row, _score(value)
    if not found:
        raise JudgecError(f"No row has a field {column}.", "Give its name, with dots for nested fields.")


def _score(value: object) -> Score:
    number = as_number(value)
    return Score("abstain" if number is None else "ok", number, {}, float(number is not None))
