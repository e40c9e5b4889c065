"""Sending a model only what programs cannot settle."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from judgec.evaluation.doubt import sureness
from judgec.evaluation.labelled_set import was_fitted_on
from judgec.evaluation.pass_fail import SURE_FROM
from judgec.judging.judge import Judge
from judgec.llm.steps import Estimate, Steps, together
from judgec.spec.errors import JudgecError, warn
from judgec.spec.manifest import Criterion
from judgec.spec.results import Comparison, Result, Score
from judgec.spec.rows import Row
from judgec.stats.selective import Guarantee, choose_threshold
from judgec.teacher.direct import Direct
from judgec.teacher.method import Judged, Method, estimate, in_waves
from judgec.teacher.prompts import texts

Cause = Literal["criteria", "abstentions", "doubts"]

ALL_CAUSES: frozenset[Cause] = frozenset({"criteria", "abstentions", "doubts"})
DEFAULT_THRESHOLD = 0.65
# Rows are held this many at a time, so that a budget goes to the most doubtful of them.
_WINDOW = 10_000


class Open(NamedTuple):
    """A row with the programs' result."""

    row: Row
    result: Result


class Escalation:
    """`marker` marks the criteria that programs left open; `referee` decides whole rows. No `causes` means all.

    A verdict is doubtful when it is less sure than `threshold`. At most a `share` of the rows is sent.
    """

    def __init__(
        self,
        judge: Judge,
        marker: Direct,
        referee: Method,
        causes: frozenset[Cause] = frozenset(),
        threshold: float | None = None,
        share: float | None = None,
    ) -> None:
        self.judge, self.marker, self.referee, self.causes = judge, marker, referee, causes or ALL_CAUSES
        # A share with no threshold means the most doubtful rows, however sure those are.
        self.threshold = threshold or (None if share is None else 1.0)
        self.share = 1.0 if share is None else share
        # Until a judge is calibrated its doubt of a single response is a guess, which is acted on only when asked for.
        is_wanted = bool(causes or threshold or judge.manifest.decision.calibration)
        self._doubts_singles = is_wanted and "doubts" in self.causes
        # With a guarantee, no doubtful verdict of the programs ever stands.
        self.guarantee: Guarantee | None = None

    def run(self, results: Iterable[tuple[Row, Result]]) -> Iterator[Judged]:
        """Every row, in order, with `decided_by` in its notes."""
        for window in _windows(results):
            chosen = self._choose(window)
            sent = in_waves(self.marker.model, (window[at] for at in chosen), self._settle, self._calls)
            settled = dict(zip(chosen, sent, strict=True))
            yield from (settled.get(position) or self._unsent(item) for position, item in enumerate(window))

    def estimate(self, results: Iterable[tuple[Row, Result]]) -> Estimate:
        chosen = (window[position] for window in _windows(results) for position in self._choose(window))
        return estimate((item.row, self._settle(item), self._calls(item)) for item in chosen)

    def estimate_calibration(self, rows: Iterable[Row]) -> Estimate:
        return estimate((item.row, self._mark(item), self._marking_calls(item)) for item in self._held_out(rows))

    def calibrate(self, rows: Iterable[Row], agreement: float, risk: float) -> Guarantee:
        """Set the threshold from labelled pairs. Ties, and prompts that the judge was fitted on, are left out."""
        # The threshold is applied once open criteria are marked, so it is chosen at the same point.
        marked = list(in_waves(self.marker.model, self._held_out(rows), self._mark, self._marking_calls))
        self.marker.model.budget.check()
        verdicts = [
            (self._sureness(each.result), each.result.winner == each.row.label)
            for each in marked
            if isinstance(each.result, Comparison) and each.result.winner and not _settled_by_rule(each.result)
        ]
        self.guarantee = choose_threshold(verdicts, agreement, risk)
        self.threshold = self.guarantee.threshold
        return self.guarantee

    def _held_out(self, rows: Iterable[Row]) -> list[Open]:
        labelled = [row for row in rows if row.shape == "pair" and row.label in ("a", "b")]
        if not labelled:
            raise JudgecError("The calibration rows hold no pair labelled a or b.", "Give pairs with a `label`.")
        unseen = [row for row in labelled if not was_fitted_on(self.judge.bundle, row)]
        if seen := len(labelled) - len(unseen):
            warn(f"{seen:,} calibration pairs were left out, because the judge was fitted on their prompts.")
        return [Open(*entry) for entry in self.judge.run(unseen)]

    def _choose(self, window: Sequence[Open]) -> list[int]:
        wanted = [position for position, item in enumerate(window) if self._calls(item)]
        wanted.sort(key=lambda position: self._sureness(window[position].result))
        return wanted[: math.floor(self.share * len(window) + 1e-9)]

    def _calls(self, item: Open) -> int:
        marking = self._marking_calls(item)
        may_doubt = marking and isinstance(item.result, Comparison) and "doubts" in self.causes
        return marking + (self.referee.calls(item.row) if may_doubt or self._needs_referee(item.result) else 0)

    def _marking_calls(self, item: Open) -> int:
        return sum(map(bool, self._open_criteria(item.result)))

    def _needs_referee(self, result: Result) -> bool:
        if isinstance(result, Score) and self._doubts_singles and result.status != "error" and not result.broken:
            is_left_open = result.passed is None and result.score is not None and "criteria" not in self.causes
            return is_left_open or (
                result.passed is not None and self._sureness(result) < (self.threshold or SURE_FROM)
            )
        if not isinstance(result, Comparison) or result.status == "error":
            return False
        if result.status == "abstain":
            return "abstentions" in self.causes
        is_doubtful = self._sureness(result) < (self.threshold or DEFAULT_THRESHOLD)
        return "doubts" in self.causes and is_doubtful and not _settled_by_rule(result)

    def _sureness(self, result: Result) -> float:
        """Where criteria are open, the share that are marked, scaled to come before any doubt."""
        if isinstance(result, Comparison) or (isinstance(result, Score) and result.passed is not None):
            return sureness(result, self.judge.combiner.pass_mark) or 0.0
        return min((0.0 if score.unchecked else score.coverage / 2 for score in result.sides), default=0.0)

    def _open_criteria(self, result: Result) -> list[list[Criterion]]:
        """For each response, the criteria that only a model can mark."""
        if isinstance(result, Comparison) and (
            result.status == "error" or (result.status == "abstain" and self._needs_referee(result))
        ):
            return []
        return [
            [each for each in (side.own or self.judge.manifest).criteria if self._is_open(each, side)]
            for side in result.sides
        ]

    def _is_open(self, criterion: Criterion, score: Score) -> bool:
        # A broken rule has settled the score, and a program's error is to be mended, not covered over.
        if score.broken or score.status == "error" or score.criteria[criterion.id] is not None:
            return False
        if score.status == "abstain" and "abstentions" in self.causes:
            return True
        return "criteria" in self.causes and criterion.id in score.unscored and (criterion.rule or criterion.weight > 0)

    def _settle(self, item: Open) -> Steps[Judged]:
        marked = yield from self._mark(item)
        if marked.over_budget:
            return self._unsent(item)
        if not self._needs_referee(marked.result) or (
            item.row.shape == "single" and marked.notes["decided_by"] == "llm"
        ):
            return marked
        ruling = yield from self.referee.judge(item.row)
        if ruling.over_budget:
            return self._withheld(marked)
        ruling.notes |= {"decided_by": "llm", "model": self.marker.model.name}
        if isinstance(marked.result, Comparison) and isinstance(ruling.result, Comparison):
            ruling.result = self.combine(marked.result, ruling.result)
        if ruling.result is marked.result:
            ruling.notes["decided_by"] = "both"
        return ruling

    def combine(self, programs: Comparison, model: Comparison) -> Comparison:
        """The model's verdict; where it has no preference, the programs' lean breaks the tie."""
        if model.winner == "tie" and programs.winner in ("a", "b") and self.guarantee is None:
            return programs
        return replace(model, a=programs.a, b=programs.b, errors=(*model.errors, *programs.errors))

    def _mark(self, item: Open) -> Steps[Judged]:
        row, result = item
        asked = {position: criteria for position, criteria in enumerate(self._open_criteria(result)) if criteria}
        if not asked:
            return Judged(row, result, {"decided_by": "programs"})
        scores = list(result.sides)
        by_programs = any(score.coverage for score in scores)
        marker = self.marker.for_row(row)
        answers = yield from together(marker.marks(row, texts(row)[at], own) for at, own in asked.items())
        for (position, criteria), answer in zip(asked.items(), answers, strict=True):
            scores[position] = marker.score(scores[position], criteria, answer)
        notes = {"decided_by": "both" if by_programs else "llm", "model": self.marker.model.name}
        capped = any(answer.over_budget for answer in answers)
        return Judged(row, self.judge.combiner.result(row, scores), notes, over_budget=capped)

    def _unsent(self, item: Open) -> Judged:
        judged = Judged(item.row, item.result, {"decided_by": "programs"})
        return self._withheld(judged) if self._calls(item) else judged

    def _withheld(self, judged: Judged) -> Judged:
        """A row that needed the model when the budget had no room for it."""
        result = judged.result
        if self.guarantee and isinstance(result, Comparison) and not _settled_by_rule(result):
            result = replace(result, status="abstain", winner=None, p_a=None)
        return Judged(judged.row, result, {**judged.notes, "unsettled": True}, over_budget=True)


def _settled_by_rule(pair: Comparison) -> bool:
    """Just one side broke a rule, and lost: no model may overturn that."""
    return pair.winner in ("a", "b") and sum(bool(score.broken) for score in pair.sides) == 1


def _windows(results: Iterable[tuple[Row, Result]]) -> Iterator[list[Open]]:
    source = iter(results)
    while window := [Open(*entry) for entry in islice(source, _WINDOW)]:
        yield window
