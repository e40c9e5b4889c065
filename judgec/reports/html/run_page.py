"""The page of `judgec run`, gathered as the rows stream by."""

import heapq
import random
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judgec.judging.judge import Judge
from judgec.judging.tally import Tally
from judgec.reports.html.card_page import card_context
from judgec.reports.html.explorer import MOST_DETAILED, Column, Explorer, Opened, verdict_of
from judgec.reports.html.page import visible, write_page
from judgec.reports.html.plots import SCORE_BINS, UNIT, Histogram, program_agreement, score_bin
from judgec.reports.html.sources import sources_of
from judgec.reports.run_view import certificate_lines
from judgec.running.certified import Certificate
from judgec.spec.results import Comparison, Ranking, Result, Score
from judgec.spec.rows import Row

# How many rows of each kind keep their text, when not all can.
_KEPT = {"random": 450, "lowest": 200, "highest": 50, "errors": 100, "abstained": 50, "broken": 100, "close": 50}
_FILTERED = ("a", "b", "tie", "abstain", "pass", "fail", "cannot tell")
_MIXED_COLUMNS = (Column("verdict", "word"), Column("score, or chance of a", "score"), Column("criterion"))
_COLUMNS: dict[type, tuple[Column, ...]] = {
    Score: (Column("result", "word"), Column("score", "score"), Column("loses most on")),
    Comparison: (Column("winner", "word"), Column("chance of a", "score"), Column("decided most by")),
    Ranking: (Column("best", "word"), Column("best score", "score"), Column("loses most on")),
}


class RunRecord:
    """Keeps, in bounded memory, what the page shows."""

    def __init__(self, judge: Judge) -> None:
        self._tally = Tally()
        self._judge = judge
        self._weights = {criterion.id: criterion.weight for criterion in judge.manifest.criteria}
        self._explorer = Explorer()
        self._kinds: set[type] = set()
        self._score_counts, self._chance_counts = [0] * SCORE_BINS, [0] * SCORE_BINS
        self._criterion_counts: dict[str, list[int]] = defaultdict(lambda: [0] * SCORE_BINS)
        self._heaps: dict[str, list[tuple[float, int, Opened]]] = defaultdict(list)
        self._chance = random.Random(0)
        self._with_text = 0

    def take(self, row: Row, result: Result, notes: Mapping[str, Any]) -> None:
        self._tally.add(row.id, result, notes)
        scores = result.sides
        for each in scores:
            if each.score is not None:
                self._score_counts[score_bin(each.score)] += 1
            for name, value in each.criteria.items():
                if value is not None:
                    self._criterion_counts[name][score_bin(value)] += 1
        if isinstance(result, Comparison) and result.p_a is not None:
            self._chance_counts[score_bin(result.p_a)] += 1
        self._kinds.add(type(result))
        verdict = verdict_of(result)
        tags = [{"a": "a wins", "b": "b wins"}.get(verdict, verdict)] * (verdict in _FILTERED)
        tags += ["fail"] * (verdict == "breaks a rule")
        tags += ["sent to the model"] * (notes.get("decided_by", "programs") != "programs")
        tags += ["unsettled"] * ("unsettled" in notes) + list(row.notes)
        tags += ["errors"] * bool(result.errors)
        tags += dict.fromkeys(f"breaks {rule}" for each in scores for rule in each.broken)
        position = self._explorer.add(row.id, verdict, *_cause(result, self._weights), tags=tags)
        # The rows of an earlier, resumed run have no text, and nor have those that Ray judged.
        if position is not None and (row.responses or row.problem):
            self._offer(position, row, result)

    def _offer(self, position: int, row: Row, result: Result) -> None:
        self._with_text += 1
        draw, scores = self._chance.random(), result.sides
        priorities = {"random": draw}
        if numbers := [each.score for each in scores if each.score is not None]:
            is_broken = any(each.broken for each in scores)
            priorities |= {"broken": draw} if is_broken else {"lowest": -min(numbers), "highest": max(numbers)}
        if result.errors or result.status == "abstain":
            priorities["errors" if result.errors else "abstained"] = draw
        if isinstance(result, Comparison) and result.p_a is not None:
            priorities["close"] = -abs(result.p_a - 0.5)
        for kind, priority in priorities.items():
            heap, size = self._heaps[kind], MOST_DETAILED if kind == "random" else _KEPT[kind]
            if len(heap) < size:
                heapq.heappush(heap, (priority, position, Opened(row, result)))
            elif priority > heap[0][0]:
                heapq.heapreplace(heap, (priority, position, Opened(row, result)))

    def _kept(self, *kinds: str) -> dict[int, Opened]:
        sizes = _KEPT if self._with_text > MOST_DETAILED else dict.fromkeys(_KEPT, MOST_DETAILED)
        return {at: opened for kind in kinds for _, at, opened in heapq.nlargest(sizes[kind], self._heaps[kind])}

    def write(self, path: Path, data: str, certificate: Certificate | None = None) -> None:
        judge, explorer = self._judge, self._explorer
        explorer.columns = _COLUMNS[next(iter(self._kinds))] if len(self._kinds) == 1 else _MIXED_COLUMNS
        explorer.open(self._kept(*_KEPT), {"": judge})
        sample = [case for opened in self._kept("random").values() for case in opened.row.cases()][: 2 * MOST_DETAILED]
        sources = sources_of(judge.bundle)
        write_page(
            path,
            "run.html",
            judge=judge,
            data=data,
            tally=self._tally,
            certificate=certificate and certificate_lines(certificate),
            is_certified=certificate and certificate.is_met,
            **card_context(judge.bundle),
            scores=Histogram(UNIT, self._score_counts),
            chances=Histogram(UNIT, self._chance_counts),
            by_criterion={name: Histogram(UNIT, counts) for name, counts in self._criterion_counts.items()},
            agreement=program_agreement(list(sources), [outcome.scores for outcome in judge.sandbox.run(sample)]),
            explorer=explorer,
            sources=sources,
        )


def _cause(result: Result, weights: Mapping[str, float]) -> tuple[float | None, str]:
    """The figure that a row's line shows, and the criterion that did most to bring it about."""
    if isinstance(result, Comparison):
        if not (result.a and result.b and result.winner in ("a", "b")):
            return result.p_a, ""
        won, lost = (result.a, result.b) if result.winner == "a" else (result.b, result.a)
        known = ((name, value, lost.criteria.get(name)) for name, value in won.criteria.items())
        leads = {
            name: weights[name] * (one - other) for name, one, other in known if one is not None and other is not None
        }
        return result.p_a, visible(next(iter(lost.broken), "") or max(leads, key=leads.__getitem__, default=""))
    best = max(result.sides, key=lambda each: -1.0 if each.score is None else each.score, default=None)
    if best is None or best.score is None:
        return None, ""
    costs = {
        name: weights.get(name, 1.0) * (1 - (value or 0))
        for name, value in best.criteria.items()
        if value not in (None, 1)
    }
    return best.score, visible(next(iter(best.broken), "") or max(costs, key=costs.__getitem__, default=""))
