"""Whether a run may pass CI. "Worse" is a finding about the outputs; "broken" means that nothing can be concluded."""

import heapq
import math
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from judgec.judging.combine import NO_PROGRAM
from judgec.spec.errors import JudgecError
from judgec.stats.resampling import t_quantile

Verdict = Literal["pass", "worse", "broken"]
EXIT_CODES: dict[Verdict, int] = {"pass": 0, "worse": 1, "broken": 2}

# A row's id, and which occurrence of that id it is.
_Key: TypeAlias = tuple[str, int]
_SHOWN = 5
# Scores have nine digits, so a smaller shortfall is the rounding of a sum.
_SLACK = 1e-12


@dataclass(frozen=True)
class Demands:
    min_score: float | None = None
    min_row_score: float | None = None
    max_broken_rules: int | None = None
    tolerance: float = 0.0
    min_coverage: float = 0.9
    max_errors: int = 0
    allow_unchecked: bool = False
    min_pass_rate: float | None = None
    allow_unscored: bool = False


class Check(NamedTuple):
    name: str
    verdict: Verdict
    detail: str


class Change(NamedTuple):
    """A mean paired difference from the baseline, with its 95% interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:+.3f} ({self.low:+.3f} to {self.high:+.3f})"


@dataclass
class Run:
    """What a gate needs of a result file. A pair's value is side a's share of the win; a group's, its mean score."""

    name: str
    measure: str = ""
    rows: int = 0
    values: dict[_Key, float] = field(default_factory=dict)
    criteria: dict[str, dict[_Key, float]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    unchecked: Counter[str] = field(default_factory=Counter)
    judges: set[str] = field(default_factory=set)
    # Rows that have a value, but not on full grounds: a criterion dropped out, or a model's verdict is still owed.
    ungrounded: set[_Key] = field(default_factory=set)
    # Of single responses, by `passed`.
    verdicts: Counter[bool | None] = field(default_factory=Counter)
    unsettled: int = 0
    # By criterion: the rows on which its programs could not tell, and the first reason.
    dropped: Counter[str] = field(default_factory=Counter)
    why: dict[str, str] = field(default_factory=dict)
    # Criteria of a judge of format 1, whose silence may mean either that or "not applicable".
    ambiguous: Counter[str] = field(default_factory=Counter)

    @property
    def covered(self) -> int:
        return len(self.values) - len(self.ungrounded)


@dataclass(frozen=True)
class GateReport:
    run: Run
    checks: list[Check]
    # Each criterion's mean, and its change where there is a baseline.
    criteria: list[tuple[str, float, Change | None]]
    # The rows to look at first: id, score, and the baseline's score.
    worst: list[tuple[str, float, float | None]]

    @property
    def verdict(self) -> Verdict:
        return max((check.verdict for check in self.checks), key=EXIT_CODES.__getitem__)


def summarise(name: str, rows: Iterable[Mapping[str, Any]], *, allow_unscored: bool = False) -> Run:
    """Unless that is allowed, a criterion whose programs could not tell counts as 0."""
    run, seen = Run(name), Counter[str]()
    for row in rows:
        run.rows += 1
        row_id = str(row.get("id", run.rows))
        seen[row_id] += 1
        try:
            _add(run, (row_id, seen[row_id]), row, allow_unscored)
        except (LookupError, TypeError, ValueError, AttributeError):
            remedy = "Give the output of `judgec run`, or a judge and its data: `judgec gate JUDGE DATA`."
            raise JudgecError(f"{name}, row {run.rows}, is not a result.", remedy) from None
    if not run.rows:
        raise JudgecError(f"{name} has no results.", "Check the step that wrote it.")
    return run


def _add(run: Run, key: _Key, row: Mapping[str, Any], allow_unscored: bool) -> None:
    measure = "win rate of a" if "winner" in row else "mean score"
    if run.measure not in ("", measure):
        raise JudgecError(f"{run.name} mixes pairs with scored responses.", "Gate each kind in a file of its own.")
    run.measure = measure
    if row["status"] not in ("ok", "abstain", "error"):
        raise ValueError
    if row.get("judge_hash"):
        run.judges.add(f"{row['judge_hash']} (kit {row.get('kit')})")
    # A group is "ok" as soon as one of its responses has a score, and the others may have failed.
    if row["status"] == "error" or (row.get("errors") and None in row.get("scores", ())):
        run.errors.append(f"{key[0]}: {(row.get('errors') or ['no reason given'])[0]}")
    if "passed" in row:
        run.verdicts[None if row.get("unsettled") else row["passed"]] += 1
    if row["status"] == "error":
        return
    has_gap = _note_gaps(run, row) and not allow_unscored
    if row["status"] != "ok" and not (has_gap and row.get("assured") is not None):
        return
    if row.get("unsettled") or (has_gap and row.get("passed") is None):
        run.ungrounded.add(key)
    if has_gap and row.get("assured") is not None:
        run.values[key] = _score(row["assured"])
    elif "winner" in row:
        run.values[key] = {"a": 1.0, "tie": 0.5, "b": 0.0}[row["winner"]]
    else:
        scores = [each for each in row["scores"] if each is not None] if "scores" in row else [row["score"]]
        run.values[key] = statistics.fmean(map(_score, scores))
    for criterion, value in (row.get("criteria") or {}).items():
        if value is not None:
            run.criteria.setdefault(criterion, {})[key] = _score(value)
    run.unchecked.update(row.get("unchecked") or ())
    if row.get("broken"):
        faults = {line.partition(": ")[0]: line[:200] for line in row.get("faults") or ()}
        run.broken.append(f"{key[0]} ({', '.join(faults.get(rule, rule) for rule in row['broken'])})")


def _note_gaps(run: Run, row: Mapping[str, Any]) -> bool:
    """Whether a criterion dropped out of this row's result."""
    run.unsettled += bool(row.get("unsettled"))
    if not row.get("unscored") or ("winner" in row and row.get("decided_by") == "llm"):
        return False
    why, dropped = dict(line.split(": ", 1) for line in row.get("why") or ()), row.get("dropped") or ()
    run.dropped.update(dropped)
    run.why = why | run.why
    if row.get("decided_by") == "programs":
        run.ambiguous.update(name for name in row["unscored"] if name not in dropped and why.get(name) != NO_PROGRAM)
    return bool(dropped)


def _score(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError
    return value


def gate(run: Run, demands: Demands, baseline: Run | None = None) -> GateReport:
    checks = _soundness(run, demands)
    if run.values:
        checks += _thresholds(run, demands)
    if run.verdicts or demands.min_pass_rate is not None:
        checks.append(_pass_rate(run, demands.min_pass_rate))
    if baseline:
        checks += _regression(run, baseline, demands)
        baseline = baseline if _incomparable(run, baseline) is None else None
    criteria = [
        (
            name,
            statistics.fmean(values.values()),
            _change(values, baseline.criteria.get(name, {})) if baseline else None,
        )
        for name, values in run.criteria.items()
    ]
    before = baseline.values if baseline else {}
    gaps = {key: value - before.get(key, 0.0 if baseline else 1.0) for key, value in run.values.items()}
    worst = [key for key in heapq.nsmallest(_SHOWN, gaps, key=gaps.__getitem__) if gaps[key] < 0]
    return GateReport(run, checks, criteria, [(key[0], run.values[key], before.get(key)) for key in worst])


def _check(name: str, passed: bool, detail: str, otherwise: Verdict = "worse") -> Check:
    return Check(name, "pass" if passed else otherwise, detail)


def _soundness(run: Run, demands: Demands) -> list[Check]:
    failed, scored = len(run.errors), run.covered
    errors = f"{failed:,} of {run.rows:,} rows failed; at most {demands.max_errors:,} may{_examples(run.errors[:1])}"
    coverage = f"{scored / run.rows:.1%} of {run.rows:,} rows have a score; needs {demands.min_coverage:.1%}"
    enough = scored > 0 and scored / run.rows >= demands.min_coverage
    checks = [
        _check("errors", failed <= demands.max_errors and failed < run.rows, errors, "broken"),
        _check("coverage", enough, coverage),
    ]
    if run.unsettled:
        checks.append(_check("unsettled", enough, f"{run.unsettled:,} rows still need the model, and are not covered"))
    if run.dropped:
        names = "; ".join(
            f"{name} on {count:,} rows ({run.why.get(name, '')[:200]})" for name, count in run.dropped.items()
        )
        remedy = "allowed" if demands.allow_unscored else "each counts as 0; run with --model, or give --allow-unscored"
        checks.append(_check("cannot tell", enough or demands.allow_unscored, f"{names}; {remedy}"))
    if run.unchecked:
        rules = ", ".join(f"{rule} on {count:,} rows" for rule, count in run.unchecked.items())
        remedy = "allowed" if demands.allow_unchecked else "run with --model, or give --allow-unchecked"
        checks.append(_check("unchecked rules", demands.allow_unchecked, f"{rules}; {remedy}", "broken"))
    return checks


def _pass_rate(run: Run, needed: float | None) -> Check:
    """Of all the rows: a null is not a pass."""
    if not run.verdicts:
        return Check("pass rate", "broken", "these results have no `passed`; run a judge on single responses")
    passed, failed, unsure = (run.verdicts[each] for each in (True, False, None))
    detail = f"{passed / run.rows:.1%}: {passed:,} pass, {failed:,} fail, {unsure:,} without a verdict"
    is_met = needed is None or passed / run.rows >= needed - _SLACK
    return _check("pass rate", is_met, detail + ("" if needed is None else f"; needs {needed:.1%}"))


def _thresholds(run: Run, demands: Demands) -> list[Check]:
    mean, needed = statistics.fmean(run.values.values()), demands.min_score
    # More digits only where three would make a miss look like a hit.
    shown = f"{mean:.3f}" if needed is None or not mean < needed <= round(mean, 3) else f"{mean:.9f}"
    detail = f"{shown} over {len(run.values):,} rows" + ("" if needed is None else f"; needs {needed:g}")
    checks = [_check(run.measure, needed is None or mean >= needed - _SLACK, detail)]
    if demands.min_row_score is not None:
        low = [key[0] for key, value in run.values.items() if value < demands.min_row_score]
        checks.append(_check("every row", not low, f"{len(low):,} below {demands.min_row_score:g}{_examples(low)}"))
    if demands.max_broken_rules is not None or run.broken:
        limit = demands.max_broken_rules
        allowed = "they score 0" if limit is None else f"at most {limit:,} may"
        detail = f"{len(run.broken):,} rows break one; {allowed}{_examples(run.broken)}"
        checks.append(_check("rules", limit is None or len(run.broken) <= limit, detail))
    return checks


def _incomparable(run: Run, baseline: Run) -> str | None:
    if run.measure != baseline.measure:
        return f"{baseline.name} holds a {baseline.measure}, not a {run.measure}"
    if run.judges and baseline.judges and run.judges != baseline.judges:
        then, now = (", ".join(sorted(each.judges)) for each in (baseline, run))
        return f"it was scored by {then}, and this run by {now}; score the baseline's outputs again"
    return None


def _regression(run: Run, baseline: Run, demands: Demands) -> list[Check]:
    if reason := _incomparable(run, baseline):
        return [Check("baseline", "broken", reason)]
    change = _change(run.values, baseline.values)
    if change is None:
        return [Check("baseline", "broken", "fewer than two ids have a score in both runs; check the ids")]
    # Dropping the hard rows, or making the judge abstain on them, must not hide a regression.
    weakened = run.ungrounded - baseline.ungrounded
    lost = [key[0] for key in baseline.values if key not in run.values or key in weakened]
    paired = len(baseline.values) - len(lost)
    share = paired / len(baseline.values)
    overlap = f"{share:.1%} of the baseline's scored rows have a score now; needs {demands.min_coverage:.1%}"
    detail = f"{change} over {paired:,} paired rows; fails if the 95% interval is all below {0.0 - demands.tolerance:g}"
    return [
        _check("baseline coverage", share >= demands.min_coverage, overlap + _examples(lost, "missing")),
        _check("regression", change.high >= -demands.tolerance - _SLACK, detail),
    ]


def _change(now: Mapping[_Key, float], before: Mapping[_Key, float]) -> Change | None:
    differences = [value - before[key] for key, value in now.items() if key in before]
    if (count := len(differences)) < 2:
        return None
    mean = statistics.fmean(differences)
    spread = math.sqrt(math.fsum((each - mean) ** 2 for each in differences) / (count - 1))
    margin = t_quantile(count - 1) * spread / math.sqrt(count)
    return Change(mean, max(-1.0, mean - margin), min(1.0, mean + margin))


def _examples(items: Sequence[str], lead: str = "first") -> str:
    return f"; {lead}: {', '.join(item[:200] for item in items[:_SHOWN])}" if items else ""
