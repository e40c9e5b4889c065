"""Rounds of counterexamples: show the writer its mistakes, check what it writes, and keep what helps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from judgec.auditing.admission import Admission
from judgec.compiler.prompts import repair_request
from judgec.compiler.synthesis import programs_in
from judgec.compiler.teaching.bench import Bench, Task
from judgec.compiler.teaching.lessons import Exhibit, exhibits, lesson_request
from judgec.compiler.teaching.memorising import Memory
from judgec.compiler.teaching.selection import LEAST_GAIN, Candidate, Decided, admit, prune
from judgec.llm import Model, Request, extract_code
from judgec.llm.steps import Call, Steps, finish, together
from judgec.runtime.sandbox import Program
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.listener import Listener
from judgec.spec.manifest import Criterion, ProgramEntry
from judgec.teacher.issue_types import cluster

DEFAULT_ROUNDS, DEFAULT_MISTAKES = 3, 24
_TAG = re.compile(r"(?m)^\s*# criterion: *`?([\w-]+)`?\s*\Z")
_AUDITED_ROWS = 20
_SUMMARY_CHARS = 400
_FEWEST_TO_SORT = 6


class Progress(NamedTuple):
    """A judge in the making."""

    bundle: Bundle
    decided: tuple[Decided, ...] = ()
    # The bench's rows that a writer has been shown.
    shown: frozenset[int] = frozenset()
    rounds: int = 0

    def after(self, bundle: Bundle, decided: Sequence[Decided]) -> "Progress":
        return self._replace(bundle=bundle, decided=(*self.decided, *decided))

    def unshown(self, bench: Bench) -> np.ndarray:
        return ~np.isin(np.arange(len(bench.labelled)), list(self.shown))


@dataclass(frozen=True)
class Tutor:
    model: Model
    bench: Bench
    listener: Listener
    programs: int
    repairs: int
    rounds: int = DEFAULT_ROUNDS
    mistakes: int = DEFAULT_MISTAKES
    # The types of a report of `judgec issues`, in words.
    issue_types: str = ""
    # False leaves the programs that the judge came with in it.
    may_prune: bool = True

    def teach(self, progress: Progress) -> Progress:
        """Every task's request goes out at once. A task ends with its first round that gains nothing."""
        tasks = [
            task
            for task in self.bench.tasks(progress.bundle)
            if any(each.kind != "exact" for each in task.open(progress.bundle))
        ]
        while progress.rounds < self.rounds and not self.model.budget.reached:
            shown = [self._exhibits(progress.bundle, task) for task in tasks]
            lessons = [
                (task, own) for task, own in zip(tasks, shown, strict=True) if any(each.is_mistake for each in own)
            ]
            if not lessons:
                break
            rows = {each.row for _, own in lessons for each in own}
            progress = progress._replace(shown=progress.shown | rows, rounds=progress.rounds + 1)
            wrong = sum(each.is_mistake for _, own in lessons for each in own)
            self.listener.say("teaching", f"round {progress.rounds}: showing the writer {wrong} mistakes")
            written, tasks = finish(together(self._lesson(progress, *lesson) for lesson in lessons)), []
            for (task, _), offers in zip(lessons, written, strict=True):
                progress = progress.after(progress.bundle, [each for each in offers if isinstance(each, Decided)])
                candidates = [each for each in offers if isinstance(each, Candidate)]
                bundle, decided = admit(progress.bundle, self.bench, task, candidates)
                progress = progress.after(bundle, decided)
                if self.may_prune and any(each.kept for each in decided):
                    progress = progress.after(*prune(bundle, self.bench, task))
                if sum(each.gain or 0.0 for each in decided if each.kept) > LEAST_GAIN:
                    tasks.append(task)
        if self.model.budget.reached:
            self.listener.say("note", f"{self.model.budget.reached} ended the rounds early.")
        return progress

    def _exhibits(self, bundle: Bundle, task: Task) -> list[Exhibit]:
        return exhibits(self.bench.trial(bundle, task).observed, self.bench.is_teaching, self.mistakes)

    def _lesson(self, progress: Progress, task: Task, shown: list[Exhibit]) -> Steps[list[Candidate | Decided]]:
        bundle = progress.bundle
        criteria = [each for each in task.open(bundle) if each.kind != "exact"]
        types = self.issue_types or (yield from self._types_of(task, shown) if progress.rounds == 1 else _nothing())
        earlier = [each for each in progress.decided if each.criterion in task.criteria and each.name[:1] == "“"]
        observed = self.bench.trial(bundle, task).observed
        request = lesson_request(bundle, task, observed, shown, count=self.programs, issue_types=types, earlier=earlier)
        (reply,) = yield [Call(self.model, request)]
        if reply.failure:
            return [Decided(f"round {progress.rounds}", criteria[0].id, False, reply.problem)]
        rows, unshown = self.bench.labelled.rows, progress.unshown(self.bench)
        memory = Memory(
            [rows[at] for at in sorted(progress.shown)], [rows[at] for at in np.flatnonzero(unshown)], bundle.rubric
        )
        checks = []
        for source in programs_in(reply)[: self.programs]:
            named = (tag := _TAG.search(source)) and tag[1]
            criterion = next((each for each in criteria if each.id == named), criteria[0])
            checks.append(self._checked(criterion, _TAG.sub("", source).rstrip() + "\n", memory, progress))
        return (yield from together(checks))

    def _types_of(self, task: Task, shown: list[Exhibit]) -> Steps[str]:
        """The teacher's reasons on the mistakes, sorted into types as `judgec issues` sorts its findings."""
        labels = (task.labelled.labels[each.row] for each in shown if each.is_mistake)
        reasons = [" ".join(label.reason.split())[:_SUMMARY_CHARS] for label in labels if label and label.reason]
        if len(set(reasons)) < _FEWEST_TO_SORT:
            return ""
        sorting = yield from cluster(self.model, reasons, (), len(reasons))
        sizes = {kind: list(sorting.placed.values()).count(kind.id) for kind in sorting.types}
        return "\n".join(f"{kind.name} ({size} cases): {kind.description}" for kind, size in sizes.items())

    def _checked(
        self, criterion: Criterion, source: str, memory: Memory, progress: Progress
    ) -> Steps[Candidate | Decided]:
        """The program as a candidate once it passes the audit's checks, with repairs if it needs them."""
        teaching = [row for row, chosen in zip(self.bench.labelled.rows, self.bench.is_teaching, strict=True) if chosen]
        cases = [case for row in teaching[:_AUDITED_ROWS] for case in row.cases()[:1]]
        proxy, local = replace(criterion, kind="proxy"), progress.bundle.manifest.entailment
        admission = Admission(proxy, (), cases, local)
        for attempt in range(1, self.repairs + 2):
            name = f"“{source.splitlines()[0].strip(chr(34)).strip()[:100]}”"
            if memorised := memory.fault(source):
                return Decided(name, criterion.id, False, memorised)
            entry = ProgramEntry(
                f"programs/{criterion.id}_taught_{progress.rounds}.py",
                1.0,
                f"model:{self.model.name}",
                sha256(source),
                None,
                True,
                True,
            )
            if not (
                faults := admission.trial(source).faults or self._crashes(Program(entry.file, source, model=local))
            ):
                return Candidate(name, criterion, {entry: source})
            if attempt > self.repairs:
                break
            request: Request = repair_request(proxy, source, faults, attempt, entails=local is not None)
            (reply,) = yield [Call(self.model, request)]
            if reply.failure or not (repaired := extract_code(reply.text)):
                break
            source = repaired
        return Decided(name, criterion.id, False, faults[0])

    def _crashes(self, program: Program) -> list[str]:
        """An error can quote its row, so one on a selecting row is named only by its kind and line."""
        columns = self.bench.columns
        columns.run([program])
        is_teaching = self.bench.is_teaching[self.bench.labelled.owner]
        errors = [
            (cell.error, own) for cell, own in zip(columns.cells[program], is_teaching, strict=True) if cell.error
        ]
        return [
            f"B201: It failed on a real row: {error if own else error.partition(':')[0]}" for error, own in errors[:1]
        ]


def _nothing() -> Steps[str]:
    yield from ()
    return ""
