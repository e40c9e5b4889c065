"""Judging rows that bring their own rubric. Each item runs as a case of its own, on the program for its kind."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from judgec.judging.combine import Combiner
from judgec.rubrics.checklists import Checklist, Item, read_checklist
from judgec.runtime.sandbox import Outcome, Sandbox
from judgec.spec.manifest import Manifest
from judgec.spec.results import Score, failed_score
from judgec.spec.rows import CaseInput

_MOST_OTHER_CLAIMS = 40


class RoutingCombiner(Combiner):
    """Each outcome is combined by the weights of its own row."""

    def __init__(self, manifest: Manifest, pass_mark: float | None = None) -> None:
        super().__init__(replace(manifest, criteria=()), pass_mark)
        self.pass_mark = self.assertion_mark = manifest.pass_mark if pass_mark is None else pass_mark
        self._manifest, self._chosen_mark = manifest, pass_mark

    def score(self, outcome: Outcome, *, reasons: bool = False) -> Score:
        if outcome.own is None and not outcome.scores:
            return failed_score(outcome.errors[0])
        return Combiner(outcome.own or self._manifest, self._chosen_mark).score(outcome, reasons=reasons)


def run_checklists(
    sandbox: Sandbox, judge: Manifest, cases: Sequence[CaseInput], *, reasons: bool = False, timed: bool = False
) -> list[Outcome]:
    """For each case, the outcome of its `own` manifest's programs."""
    lists = [_checklist(case, judge) for case in cases]
    tasks = [
        task for case, own in zip(cases, lists, strict=True) if not isinstance(own, str) for task in _tasks(case, own)
    ]
    done = iter(sandbox.run(tasks, reasons=reasons, timed=timed))
    positions = {entry: at for at, entry in enumerate(judge.programs)}
    outcomes = []
    for own in lists:
        if isinstance(own, str):
            outcomes.append(Outcome([], {0: own}, {}, {}, {}, {}))
            continue
        whole, routed = Outcome([], {}, {}, {}, {}, {}, own=own.manifest), _routed(own)
        for item, part in zip(routed, islice(done, len(routed)), strict=True):
            for entry in item.criterion.programs:
                _copy_cell(part, positions[entry], whole, is_inverted=item.is_inverted)
        outcomes.append(whole)
    return outcomes


def by_program(outcome: Outcome, judge: Manifest) -> Outcome:
    """A row's outcome with one cell for each of the judge's programs: the mean of its items."""
    cells = list(zip(outcome.own.programs if outcome.own else (), outcome.scores, strict=True))
    marks = [[score for entry, score in cells if entry == own and score is not None] for own in judge.programs]
    return Outcome([fmean(each) if each else None for each in marks], {}, {}, {}, outcome.seconds, {})


def _checklist(case: CaseInput, judge: Manifest) -> Checklist | str:
    try:
        return read_checklist(case.rubric, judge)
    except ValueError as error:
        return str(error)


def _routed(checklist: Checklist) -> list[Item]:
    return [item for item in checklist.items if item.criterion.programs]


def _tasks(case: CaseInput, checklist: Checklist) -> list[CaseInput]:
    claims = [item.task["claim"] for item in checklist.items if "claim" in item.task][:_MOST_OTHER_CLAIMS]
    shared = {"claims": claims, "row": case.vars or {}}
    bare = case._replace(reference="", context="", tests="", rubric=None)
    return [bare._replace(vars={**item.task, **shared}) for item in _routed(checklist)]


def _copy_cell(source: Outcome, at: int, target: Outcome, *, is_inverted: bool) -> None:
    score, to = source.scores[at], len(target.scores)
    target.scores.append(1 - score if is_inverted and score is not None else score)
    for notes in ("errors", "reasons", "inapplicable"):
        if at in getattr(source, notes):
            getattr(target, notes)[to] = getattr(source, notes)[at]
    target.seconds[at] = target.seconds.get(at, 0.0) + source.seconds.get(at, 0.0)
