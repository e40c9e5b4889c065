"""Totals of a run, kept in constant memory."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from judgec.runtime.sandbox import Outcome
from judgec.spec.results import Comparison, Ranking, Result, Score

_ERRORS_KEPT = 5


@dataclass
class Mean:
    total: float = 0.0
    count: int = 0

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None


@dataclass
class Tally:
    """Abstentions and errors are counted apart, and never enter a mean."""

    statuses: Counter[str] = field(default_factory=Counter)
    winners: Counter[str] = field(default_factory=Counter)
    broken: Counter[str] = field(default_factory=Counter)
    unchecked: Counter[str] = field(default_factory=Counter)
    responses: int = 0
    score: Mean = field(default_factory=Mean)
    criteria: dict[str, Mean] = field(default_factory=dict)
    rows_with_errors: int = 0
    first_errors: list[str] = field(default_factory=list)
    # CPU seconds by program position, when the run is timed.
    seconds: dict[int, float] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return self.statuses.total()

    def add(self, row_id: str | int, result: Result) -> None:
        self.statuses[result.status] += 1
        if result.errors:
            self.rows_with_errors += 1
            if len(self.first_errors) < _ERRORS_KEPT:
                self.first_errors.append(f"row {row_id}: {result.errors[0]}")
        if isinstance(result, Comparison):
            if result.winner:
                self.winners[result.winner] += 1
            scores: Sequence[Score | None] = (result.a, result.b)
        else:
            scores = result.results if isinstance(result, Ranking) else (result,)
        for score in filter(None, scores):
            self._add_score(score)

    def add_times(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            for position, seconds in outcome.seconds.items():
                self.seconds[position] = self.seconds.get(position, 0.0) + seconds

    def _add_score(self, score: Score) -> None:
        self.responses += 1
        if score.score is not None:
            self.score.total += score.score
            self.score.count += 1
        if score.broken or score.unchecked:
            self.broken.update(score.broken)
            self.unchecked.update(score.unchecked)
        for name, value in score.criteria.items():
            mean = self.criteria.get(name) or self.criteria.setdefault(name, Mean())
            if value is not None:
                mean.total += value
                mean.count += 1
