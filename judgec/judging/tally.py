"""Totals of a run, kept in constant memory."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from judgec.spec.results import Comparison, Result, Score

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

    # Of rows.
    statuses: Counter[str] = field(default_factory=Counter)
    winners: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    decided_by: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    unsettled: int = 0
    orders_disagree: int = 0
    rows_with_errors: int = 0
    # Each distinct error, as it was met on its first row.
    first_errors: dict[str, str] = field(default_factory=dict)
    # Of responses, and by criterion.
    responses: int = 0
    score: Mean = field(default_factory=Mean)
    criteria: dict[str, Mean] = field(default_factory=dict)
    broken: Counter[str] = field(default_factory=Counter)
    unchecked: Counter[str] = field(default_factory=Counter)
    unscored: Counter[str] = field(default_factory=Counter)
    not_applicable: Counter[str] = field(default_factory=Counter)
    first_why: dict[str, str] = field(default_factory=dict)
    # The first row whose conversation failed the criterion, and where.
    first_faults: dict[str, str] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return self.statuses.total()

    def add(self, row_id: str | int, result: Result, notes: Mapping[str, Any] = MappingProxyType({})) -> None:
        """`notes` are the further fields of the result's line."""
        self.statuses[result.status] += 1
        decided_by = notes.get("decided_by", "programs")
        self.decided_by[decided_by] += 1
        if notes:
            self.notes.update(notes.get("notes", ()))
            self.unsettled += notes.get("unsettled", False)
            self.orders_disagree += notes.get("orders_agree") is False
        if result.errors:
            self.rows_with_errors += 1
            if len(self.first_errors) < _ERRORS_KEPT:
                self.first_errors.setdefault(result.errors[0], f"row {row_id}: {result.errors[0]}")
        if isinstance(result, Comparison) and result.winner:
            self.winners[result.winner] += 1
        elif isinstance(result, Score) and result.status != "error":
            self.verdicts[result.verdict or "cannot tell"] += 1
        # Where a model compared a pair whole, what the programs could not tell no longer matters.
        is_settled = decided_by == "llm" and isinstance(result, Comparison)
        for side in result.sides:
            for name, fault in side.faults.items():
                self.first_faults.setdefault(name, f"row {row_id}, {fault}")
            self._add_score(side, counts_gaps=side.status != "error" and not is_settled)

    def _add_score(self, score: Score, *, counts_gaps: bool) -> None:
        self.responses += 1
        if score.score is not None:
            self.score.total += score.score
            self.score.count += 1
        if score.broken:
            self.broken.update(score.broken)
        for name, value in score.criteria.items():
            mean = self.criteria.get(name) or self.criteria.setdefault(name, Mean())
            if value is not None:
                mean.total += value
                mean.count += 1
            elif name in score.not_applicable:
                self.not_applicable[name] += 1
            elif counts_gaps and name in score.unscored:
                self.unscored[name] += 1
                self.first_why.setdefault(name, score.why.get(name, ""))
                if name in score.unchecked:
                    self.unchecked[name] += 1
