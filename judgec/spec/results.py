"""What judging gives back, and the rows that are written for it."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from judgec.spec.rows import Winner

RESULT_FORMAT = 1

Status = Literal["ok", "abstain", "error"]


@dataclass(frozen=True, slots=True)
class Reason:
    """What one program, or a model, said about one criterion."""

    criterion: str
    program: str
    score: float | None
    text: str


@dataclass(slots=True)
class Score:
    """The result for one response. `score` is None unless `status` is "ok"."""

    status: Status
    score: float | None
    criteria: dict[str, float | None]
    # The share of the criteria that gave a score.
    coverage: float
    broken: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()

    def passes(self, threshold: float = 0.5, *, allow_unchecked: bool = False) -> bool:
        """Whether a gate may let this through: scored, high enough, no rule broken or unchecked."""
        if self.score is None or self.broken or (self.unchecked and not allow_unchecked):
            return False
        return self.score >= threshold

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            "status": self.status,
            "score": self.score,
            "criteria": self.criteria,
            "coverage": self.coverage,
            "broken": list(self.broken),
            "unchecked": list(self.unchecked),
            "errors": list(self.errors),
        }
        if self.reasons:
            row["reasons"] = [asdict(reason) for reason in self.reasons]
        return row


@dataclass(slots=True)
class Comparison:
    """The result for a pair. `a` and `b` are None when the row was unreadable or a model compared it whole."""

    status: Status
    winner: Winner | None
    p_a: float | None
    a: Score | None = None
    b: Score | None = None
    errors: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            "status": self.status,
            "winner": self.winner,
            "p_a": self.p_a,
            "score_a": self.a.score if self.a else None,
            "score_b": self.b.score if self.b else None,
            "errors": list(self.errors),
        }
        if self.a and self.b:
            row["unchecked"] = list(dict.fromkeys(self.a.unchecked + self.b.unchecked))
            if self.a.reasons or self.b.reasons:
                row["a"], row["b"] = self.a.to_dict(), self.b.to_dict()
        return row


@dataclass(slots=True)
class Ranking:
    """The result for a group: "ok" when at least one response has a score."""

    status: Status
    results: tuple[Score, ...]
    errors: tuple[str, ...] = ()

    @property
    def scores(self) -> list[float | None]:
        return [result.score for result in self.results]

    @property
    def order(self) -> list[int]:
        """Positions of the scored responses, best first; equal scores keep their input order."""
        scored = {position: score for position, score in enumerate(self.scores) if score is not None}
        return sorted(scored, key=lambda position: -scored[position])

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            "status": self.status,
            "scores": self.scores,
            "order": self.order,
            "unchecked": list(dict.fromkeys(rule for result in self.results for rule in result.unchecked)),
            "errors": list(self.errors),
        }
        if any(result.reasons for result in self.results):
            row["responses"] = [result.to_dict() for result in self.results]
        return row


Result: TypeAlias = Score | Comparison | Ranking


def result_row(row_id: str | int, result: Result, stamp: dict[str, Any]) -> dict[str, Any]:
    """One line of a result file. `stamp` says who judged, as `Judge.stamp` does."""
    return {"id": row_id, **result.to_dict(), **stamp, "format": RESULT_FORMAT}
