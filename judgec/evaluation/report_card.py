"""`judgec eval`: agreement with labels, always beside the baselines."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np

from judgec.evaluation.evidence import prompt_key
from judgec.evaluation.observed import Observed
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.results import Comparison
from judgec.stats.basics import (
    Estimate,
    Floats,
    Ints,
    group_numbers,
    mean_interval,
    ranks,
    rate_interval,
    spearman,
    statistic_interval,
)
from judgec.stats.calibration import Bin, calibration_error, reliability
from judgec.voting.majority import cast_votes

REPORT_FORMAT = 1

Metric = Literal["accuracy", "spearman", "auc"]
_DIRECTIONS = {"a": 1.0, "b": -1.0, "tie": 0.0, None: np.nan}
_FEW_LABELS = 30
_MOST_SUBSETS = 60


class Line(NamedTuple):
    """One figure. `coverage` is the share of the n labelled items on which a verdict was given."""

    name: str
    estimate: Estimate | None
    n: int
    coverage: float = 1.0
    # "Longer wins" on the same items, for a subset.
    length_baseline: float | None = None


@dataclass
class ReportCard:
    judge: str
    metric: Metric
    target: str
    overall: Line
    baselines: list[Line]
    # The judge's figure less each baseline's, on the same items.
    leads: dict[str, Estimate | None]
    subsets: list[Line]
    programs: list[Line]
    # Rows: all, and those unlabelled or failed. Items: labelled ties, and the judge's ties and abstentions.
    counts: dict[str, int]
    calibration: list[Bin] = field(default_factory=list)
    calibration_error: float | None = None
    # (share of the pairs kept, accuracy on them), keeping the most confident.
    accuracy_by_coverage: list[tuple[float, float]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"format": REPORT_FORMAT, **_plain(asdict(self))}


class _Items(NamedTuple):
    """The labelled comparisons, or the labelled lone responses. NaN is an abstention."""

    truth: Floats
    judge: Floats
    p_first: Floats
    length: Floats
    programs: Floats
    prompts: Ints
    subsets: list[str]


def report_card(observed: Sequence[Observed], name: str, target: str, bundle: Bundle | None = None) -> ReportCard:
    """For pairs, a tie or abstention counts half, and rows labelled tie are left out. Errors are never scored."""
    labelled = [each for each in observed if each.ratings and each.result.status != "error"]
    are_compared = any(each.row.shape != "single" for each in labelled)
    usable = [each for each in labelled if (each.row.shape != "single") == are_compared]
    items = _items(usable, len(bundle.manifest.programs) if bundle else 0)
    if not len(items.truth):
        raise JudgecError(
            "No judged row has a label that prefers one response, so agreement cannot be measured.",
            "Give pairs a `label` of a or b, or name the field of ratings or pass/fail with --target.",
        )
    metric: Metric = "accuracy" if are_compared else "auc" if len(np.unique(items.truth)) == 2 else "spearman"
    measure = _Measure(metric, items)
    everything = np.ones(len(items.truth), dtype=bool)
    rivals = {"longer wins": items.length, "shorter wins": -items.length}
    if items.programs.shape[1] > 1:
        rivals["majority vote"] = _majority(items.programs, are_compared)
    files = [entry.file for entry in bundle.manifest.programs] if bundle else []
    names = np.array(items.subsets)
    subsets = sorted(set(items.subsets) - {""})
    counts = {
        "rows": len(observed),
        "unlabelled": sum(each.ratings is None and not each.row.problem for each in observed),
        "errors": sum(each.result.status == "error" for each in observed),
        "labelled ties": sum(are_compared and len(set(each.ratings or ())) == 1 for each in usable),
        "ties": int(np.sum(items.judge == 0)) * are_compared,
        "abstentions": int(np.isnan(items.judge).sum()),
    }
    card = ReportCard(
        name,
        metric,
        target,
        measure.line(name, items.judge, everything),
        [measure.line(rival, values, everything) for rival, values in rivals.items()],
        {rival: measure.lead(items.judge, values) for rival, values in rivals.items()},
        [measure.line(each, items.judge, names == each) for each in subsets if 1 < len(subsets) <= _MOST_SUBSETS],
        [measure.line(file, items.programs[:, at], everything, quick=True) for at, file in enumerate(files)],
        counts,
    )
    _add_calibration(card, items)
    card.warnings = _warnings(card, usable, bundle)
    return card


def _items(observed: Sequence[Observed], width: int) -> _Items:
    columns: list[list[Any]] = [[] for _ in _Items._fields]
    for each in observed:
        ratings, lengths = np.array(each.ratings), np.array([len(text) for text in each.row.responses], dtype=float)
        scores = np.array(each.scores, dtype=float)
        programs = np.array([outcome.scores for outcome in each.outcomes], dtype=float).reshape(len(lengths), width)
        found = [(ratings[0], scores[0], np.nan, lengths[0], programs[0])] if len(lengths) == len(scores) == 1 else []
        for first, second in combinations(range(len(lengths)), 2):
            if isinstance(each.result, Comparison):
                direction, p_first = _DIRECTIONS[each.result.winner], each.result.p_a
            else:
                direction, p_first = np.sign(scores[first] - scores[second]), None
            if truth := np.sign(ratings[first] - ratings[second]):
                gaps = (lengths[first] - lengths[second], programs[first] - programs[second])
                found.append((truth, direction, np.nan if p_first is None else p_first, *gaps))
        for item in found:
            for column, value in zip(
                columns, (*item, prompt_key(each.row), str(each.row.get("subset") or "")), strict=True
            ):
                column.append(value)
    truths, verdicts, chances, sizes, by_program = (np.array(column, dtype=float) for column in columns[:5])
    return _Items(truths, verdicts, chances, sizes, by_program, group_numbers(columns[5]), columns[6])


def _majority(programs: Floats, are_compared: bool) -> Floats:
    """Each program votes for a side; on lone responses, for those above its own median."""
    if not are_compared:
        medians = [np.median(known) if len(known := column[~np.isnan(column)]) else 0.0 for column in programs.T]
        programs = programs - medians
    return np.asarray(cast_votes(np.nan_to_num(programs)).sum(axis=1))


class _Measure:
    def __init__(self, metric: Metric, items: _Items) -> None:
        self._metric = metric
        self._items = items

    def line(self, name: str, values: Floats, chosen: np.ndarray, *, quick: bool = False) -> Line:
        """`quick` leaves out the interval where resampling is slow."""
        at = np.flatnonzero(chosen)
        prompts = self._items.prompts[at]
        decided = ~np.isnan(values[at]) & ((values[at] != 0) | (self._metric != "accuracy"))
        estimate: Estimate | None
        if self._metric == "accuracy":
            estimate = rate_interval(self._credit(values)[at], prompts)
        elif quick:
            estimate = None if (value := self._value(values)(at)) is None else Estimate(value, None, None)
        else:
            estimate = statistic_interval(lambda drawn: self._value(values)(at[drawn]), prompts)
        return Line(name, estimate, len(at), float(decided.mean()), self._value(self._items.length)(at))

    def lead(self, values: Floats, rival: Floats) -> Estimate | None:
        if self._metric == "accuracy":
            return mean_interval(self._credit(values) - self._credit(rival), self._items.prompts)
        rival = np.where(np.isnan(values), np.nan, rival)

        def difference(drawn: Ints) -> float | None:
            ours, theirs = self._value(values)(drawn), self._value(rival)(drawn)
            return None if ours is None or theirs is None else ours - theirs

        return statistic_interval(difference, self._items.prompts)

    def _credit(self, values: Floats) -> Floats:
        return np.asarray(0.5 + 0.5 * np.nan_to_num(np.sign(values)) * self._items.truth)

    def _value(self, values: Floats) -> Callable[[Ints], float | None]:
        if self._metric == "accuracy":
            return lambda at: float(self._credit(values)[at].mean())
        statistic = _area_under_curve if self._metric == "auc" else spearman
        return lambda at: statistic(values[at], self._items.truth[at])


def _area_under_curve(values: Floats, truth: Floats) -> float | None:
    """The chance that a passing response outscores a failing one."""
    truth, values = truth[~np.isnan(values)], values[~np.isnan(values)]
    if len(np.unique(truth)) < 2:
        return None
    passes = truth == truth.max()
    return float((ranks(values)[passes].mean() - (passes.sum() + 1) / 2) / (~passes).sum())


def _add_calibration(card: ReportCard, items: _Items) -> None:
    known = ~np.isnan(items.p_first)
    if not known.any():
        return
    p_first, truth = items.p_first[known], items.truth[known]
    card.calibration = reliability(p_first, (truth + 1) / 2)
    card.calibration_error = calibration_error(card.calibration)
    credit = (0.5 + 0.5 * items.judge[known] * truth)[np.argsort(-np.abs(p_first - 0.5), kind="stable")]
    kept = sorted({max(1, round(len(credit) * tenth / 10)) for tenth in range(1, 11)})
    card.accuracy_by_coverage = [(count / len(known), float(credit[:count].mean())) for count in kept]


def _warnings(card: ReportCard, observed: Sequence[Observed], bundle: Bundle | None) -> list[str]:
    warnings = []
    if bundle and (seen := sum(prompt_key(each.row) in bundle.fitted_on for each in observed)):
        warnings.append(f"{seen} of these {len(observed)} rows have prompts that it was fitted on, which flatters it.")
    if card.overall.estimate is None:
        warnings.append("Its scores, or the labels, do not vary, so it is no better than any baseline here.")
    for rival, lead in card.leads.items():
        if lead and lead.value <= 0:
            warnings.append(f'It is no better than "{rival}" on these rows.')
        elif lead and (lead.low is None or lead.low <= 0):
            warnings.append(f'It is no better than "{rival}" beyond chance: the interval of its lead includes 0.')
    if card.overall.n < _FEW_LABELS:
        warnings.append(f"{card.overall.n} labels are too few to conclude much; label at least {_FEW_LABELS}.")
    if bundle and not bundle.manifest.voting.labelled:
        warnings.append(
            "Its weights have never been fitted to labels, so `p_a` is not calibrated. `judgec fit` does that."
        )
    return warnings


def _plain(value: Any) -> Any:
    """Named tuples as objects, for JSON."""
    value = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
