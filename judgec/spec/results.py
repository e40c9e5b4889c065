"""What judging gives back, and the rows that are written for it.

Every result has `sides`, the score of each response, and `verdict`, the answer that a user acts on.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from judgec.spec.rows import Row, Winner

if TYPE_CHECKING:
    from judgec.spec.manifest import Manifest

RESULT_FORMAT = 1
DEFAULT_PASS_MARK = 0.5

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
    # None when the answer hangs on a criterion that nothing could tell.
    passed: bool | None = None
    p_pass: float | None = None
    # Criteria with no score: those that nothing could tell, and those with nothing to check.
    unscored: tuple[str, ...] = ()
    not_applicable: tuple[str, ...] = ()
    # The reason for each of both kinds.
    why: Mapping[str, str] = field(default_factory=dict)
    # The unscored criteria whose own programs could not tell, and the score with each of those at 0.
    dropped: tuple[str, ...] = ()
    assured: float | None = None
    # For each criterion that a conversation failed in a known turn, that turn and what is wrong in it.
    faults: Mapping[str, str] = field(default_factory=dict)
    # The threshold of `passes`, when it is given none.
    mark: float = field(default=DEFAULT_PASS_MARK, repr=False, compare=False)
    # The criteria of a row that brought its own.
    own: "Manifest | None" = field(default=None, repr=False, compare=False)

    def passes(
        self, threshold: float | None = None, *, allow_unchecked: bool = False, allow_unscored: bool = False
    ) -> bool:
        """Whether an assertion may let this through: high enough with each dropped criterion at 0, and no rule
        broken or unchecked. Unlike `passed`, it leaves out the criteria that have no program."""
        if self.score is None or self.broken or (self.unchecked and not allow_unchecked):
            return False
        score = self.score if allow_unscored or self.assured is None else self.assured
        return score >= (self.mark if threshold is None else threshold)

    @property
    def sides(self) -> "tuple[Score, ...]":
        return (self,)

    @property
    def verdict(self) -> str | None:
        return None if self.passed is None else "pass" if self.passed else "fail"

    @property
    def confidence(self) -> float | None:
        """The probability that the verdict is right, if the judge gives one."""
        if self.p_pass is None or self.passed is None:
            return None
        return self.p_pass if self.passed else 1 - self.p_pass

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            "status": self.status,
            "score": self.score,
            "criteria": self.criteria,
            "coverage": self.coverage,
            "broken": list(self.broken),
            "unchecked": list(self.unchecked),
            "errors": list(self.errors),
            "passed": self.passed,
            "p_pass": self.p_pass,
            "unscored": list(self.unscored),
            "not_applicable": list(self.not_applicable),
            "why": [f"{name}: {why}" for name, why in self.why.items()],
            "dropped": list(self.dropped),
            "assured": self.assured,
        }
        if self.faults:
            row["faults"] = [f"{name}: {fault}" for name, fault in self.faults.items()]
        if self.own:
            row["items"] = [f"{each.id}: {each.text}" for each in self.own.criteria]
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

    @property
    def sides(self) -> tuple[Score, ...]:
        return (self.a, self.b) if self.a and self.b else ()

    @property
    def verdict(self) -> str | None:
        return self.winner

    @property
    def confidence(self) -> float | None:
        """The probability of the likelier side, equal in either order."""
        return None if self.p_a is None else round(max(self.p_a, 1 - self.p_a), 9)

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
            row |= _gaps(self.sides)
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

    @property
    def sides(self) -> tuple[Score, ...]:
        return self.results

    @property
    def verdict(self) -> str | None:
        return f"no. {order[0] + 1}" if (order := self.order) else None

    @property
    def confidence(self) -> None:
        return None

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            "status": self.status,
            "scores": self.scores,
            "order": self.order,
            "errors": list(self.errors),
            **_gaps(self.results),
        }
        if any(result.reasons for result in self.results):
            row["responses"] = [result.to_dict() for result in self.results]
        return row


Result: TypeAlias = Score | Comparison | Ranking


def _gaps(sides: Iterable[Score]) -> dict[str, list[str]]:
    """What went unscored on any side."""
    gaps: dict[str, dict[str, None]] = {"unchecked": {}, "unscored": {}, "dropped": {}, "why": {}}
    for side in sides:
        if side.unscored:
            lines = (f"{name}: {side.why[name]}" for name in side.unscored if name in side.why)
            for found, more in zip(gaps.values(), (side.unchecked, side.unscored, side.dropped, lines), strict=True):
                found.update(dict.fromkeys(more))
    return {name: list(found) for name, found in gaps.items()}


def bare_score(score: float | None, passed: bool | None = None) -> Score:
    """The result of a judge that has no criteria, such as a recorded column."""
    if score is None:
        return Score("abstain", None, {}, 0.0)
    return Score("ok", score, {}, 1.0, passed=passed, assured=score)


def failed_score(problem: str, criteria: Iterable[str] = ()) -> Score:
    return Score("error", None, dict.fromkeys(criteria), 0.0, errors=(problem,))


def failed_result(row: Row, problem: str, criteria: Iterable[str] = ()) -> Result:
    """An error of the row's shape."""
    if row.shape == "pair":
        return Comparison("error", None, None, errors=(problem,))
    if row.shape == "group":
        return Ranking("error", tuple(failed_score(problem) for _ in row.responses), (problem,))
    return failed_score(problem, criteria)


def result_row(row_id: str | int, result: Result, stamp: dict[str, Any]) -> dict[str, Any]:
    """One line of a result file. `stamp` says who judged, as `Judge.stamp` does."""
    return {"id": row_id, **result.to_dict(), "decided_by": "programs", **stamp, "format": RESULT_FORMAT}


def read_result(row: Mapping[str, Any]) -> Result:
    """As much of a result as its line keeps. A field that an earlier release did not write has its default."""
    status, errors = row.get("status", "ok"), tuple(row.get("errors") or ())
    if "winner" in row:
        return Comparison(status, row["winner"], row.get("p_a"), errors=errors)
    if "scores" in row:
        return Ranking(status, tuple(map(bare_score, row["scores"] or ())), errors)
    lists = ("broken", "unchecked", "unscored", "not_applicable", "dropped")
    known: dict[str, Any] = {name: tuple(row.get(name) or ()) for name in lists}
    known |= {name: row.get(name) for name in ("passed", "p_pass", "assured")}
    known |= {name: dict(line.split(": ", 1) for line in row.get(name) or ()) for name in ("why", "faults")}
    criteria, coverage = row.get("criteria") or {}, row.get("coverage") or 0.0
    return Score(status, row.get("score"), criteria, coverage, errors=errors, **known)
