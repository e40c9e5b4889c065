"""Improving a judge from its mistakes: new criteria are compiled, and kept only if they help on rows not yet seen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from judgec.compiler.labelled import Labelled, Parts
from judgec.compiler.pipeline import Compiler
from judgec.compiler.proposals import analyst_of, propose
from judgec.evaluation.evidence import prompt_key
from judgec.evaluation.truth import Truth
from judgec.judges_library.diff import Diff, diff_judges
from judgec.judging.combine import Combiner
from judgec.judging.judge import Judge
from judgec.llm import Model
from judgec.llm.steps import Estimate as Cost
from judgec.spec.bundle import Bundle, Test
from judgec.spec.errors import JudgecError, warn
from judgec.spec.manifest import Criterion, Manifest
from judgec.spec.results import Score
from judgec.spec.rows import Row
from judgec.spec.rubric import Rubric
from judgec.stats.basics import Estimate, Floats
from judgec.teacher.issue_report import IssueReport

# The weights tried for a new criterion, as multiples of the judge's present total.
_RELATIVE_WEIGHTS = (0.05, 0.1, 0.2, 0.4, 0.8)
# A 95% interval is this many standard errors wide.
_INTERVAL_WIDTH = 3.92
_TOKENS_PER_COMPILER_CALL = 2500


class Candidate(NamedTuple):
    """A new criterion, and what became of it. `gain` is None if it never reached the check rows."""

    criterion: Criterion
    kept: bool
    why: str
    gain: float | None = None


@dataclass(frozen=True)
class Refinement:
    # The same judge as before when nothing was kept.
    bundle: Bundle
    diff: Diff
    parts: Parts
    issues: IssueReport
    candidates: list[Candidate]
    # On the test part.
    before: Estimate
    after: Estimate
    gain: Estimate
    longer_wins: Estimate


@dataclass(frozen=True)
class Refiner:
    judge: Judge
    model: Model
    # The most mistakes that the model reads, and the most criteria that it may propose.
    mistakes: int = 40
    criteria: int = 5
    programs: int = 2
    repairs: int = 2
    report: Callable[[str], None] = field(default=lambda step: None)

    def refine(self, rows: Iterable[Row], truth: Truth, *, issues: IssueReport | None = None) -> Refinement:
        parts = self._parts(rows, truth, issues)
        issues = issues or self._study(parts.study)
        fields = [
            name for name in ("prompt", "context", "reference") if any(getattr(row, name) for row in parts.study.rows)
        ]
        wanted = propose(self.model, self.judge.manifest, issues, self.criteria, [*fields, "response"])
        bundle, candidates = self.judge.bundle, []
        if wanted:
            source = "".join(f"- {requirement.text}\n" for requirement in wanted)
            rubric = Rubric(bundle.manifest.name, source, tuple(wanted), bundle.manifest.description)
            compiler = Compiler(self.model, self.programs, self.repairs, report=self.report)
            merged = _merge(bundle, compiler.compile(rubric, data=parts.study.rows).bundle)
            candidates = self._select(merged, parts)
            if kept := [candidate.criterion for candidate in candidates if candidate.kept]:
                bundle = self._finished(merged, kept, parts)
        test, cases = parts.test, parts.test.cases()
        with Judge(bundle, limits=self.judge.limits) as refined:
            before, after = (_numbers(each.score_cases(cases)) for each in (self.judge, refined))
            diff = diff_judges(self.judge, refined)
        lengths = np.array([len(case.response) for case in cases], dtype=float)
        figures = test.interval(before), test.interval(after), test.gain(before, after), test.interval(lengths)
        return Refinement(bundle, diff, parts, issues, candidates, *figures)

    def estimate(self, rows: Iterable[Row], truth: Truth, *, issues: IssueReport | None = None) -> Cost:
        """Counts on one criterion for each proposal; a plan that splits them needs more."""
        study = self._parts(rows, truth, issues).study
        cost = Cost(len(study.rows))
        if issues is None:
            analyst, suspects = analyst_of(self.model, self._mistakes(study))
            cost = analyst.estimate(suspects)
        # One call proposes and one plans; then each criterion has its examples, its programs and their repairs.
        compiling = 2 + self.criteria * (2 + self.programs * self.repairs)
        cost.calls += compiling
        cost.prompt_tokens += compiling * _TOKENS_PER_COMPILER_CALL
        return cost

    def _parts(self, rows: Iterable[Row], truth: Truth, issues: IssueReport | None) -> Parts:
        labelled = Labelled.of(rows, truth, issues)
        prompts = {prompt_key(row) for row in labelled.rows}
        read = frozenset(each.prompt_hash for each in issues.findings if each.type) & prompts if issues else frozenset()
        if 2 * len(read) > len(prompts) or (read and labelled.targets is not None):
            # Setting them aside would leave few faulty rows to check on.
            warn("The issue types were drawn from these same rows, so the gain may be smaller on new ones.")
            read = frozenset()
        if prompts & self.judge.bundle.fitted_on:
            warn("The judge was fitted on some of these prompts, so both of its figures will be too high.")
        return labelled.split(read)

    def _mistakes(self, study: Labelled) -> list[Row]:
        return study.mistakes(_numbers(self.judge.score_cases(study.cases())))[: self.mistakes]

    def _study(self, study: Labelled) -> IssueReport:
        mistakes = self._mistakes(study)
        self.report(f"reading {len(mistakes)} mistakes among {len(study.rows)} rows")
        analyst, suspects = analyst_of(self.model, mistakes)
        issues = analyst.report(suspects)
        self.model.budget.check()
        if not issues.types and (note := next((each.note for each in issues.findings if each.note), None)):
            raise JudgecError(f"No mistake could be given a type: {note}.", "Try again, or use a stronger model.")
        return issues

    def _select(self, merged: Bundle, parts: Parts) -> list[Candidate]:
        """One by one, each criterion gets its weight on the study rows and must then gain on the check rows."""
        present = list(self.judge.manifest.criteria)
        total = _earning_weight(present) or 1.0
        with Judge(merged, limits=self.judge.limits) as everything:
            study, check = (everything.score_cases(part.cases()) for part in (parts.study, parts.check))
        candidates = []
        for criterion in merged.manifest.criteria[len(present) :]:
            errors = (error for score in (*study, *check) for error in score.errors)
            crash = next(
                (error for error in errors if error.startswith(tuple(p.file for p in criterion.programs))), None
            )
            if crash or not criterion.programs:
                candidates.append(
                    Candidate(criterion, False, f"it fails on real rows: {crash}" if crash else criterion.note)
                )
                continue
            trials = [replace(criterion, weight=round(total * share, 6)) for share in _RELATIVE_WEIGHTS]
            best = max(trials, key=lambda trial: parts.study.agreement(_rescored(study, [*present, trial])) or 0)
            gain, low, high = parts.check.gain(_rescored(check, present), _rescored(check, [*present, best]))
            helps = low is not None and high is not None and gain > (high - low) / _INTERVAL_WIDTH
            why = "it helps" if helps else "the gain is within the noise" if gain > 0 else "it does not help"
            candidates.append(Candidate(best, helps, why, gain))
            present += [best] * helps
        return candidates

    def _finished(self, merged: Bundle, kept: Sequence[Criterion], parts: Parts) -> Bundle:
        old = self.judge.bundle
        criteria = (*old.manifest.criteria, *kept)
        earlier = old.manifest.provenance.get("refinements", [])
        record = {"from": old.hash, "model": self.model.name, "added": [criterion.id for criterion in kept]}
        # The old criteria now make up less of the score, and `p_a` should not shrink with them.
        growth = _earning_weight(criteria) / (_earning_weight(old.manifest.criteria) or _earning_weight(criteria))
        voting = replace(old.manifest.voting, sharpness=round(old.manifest.voting.sharpness * growth, 6))
        provenance = {**old.manifest.provenance, "refinements": [*earlier, record]}
        seen = {prompt_key(row) for part in (parts.study, parts.check) for row in part.rows}
        dropped = {each.id for each in merged.manifest.criteria} - {each.id for each in criteria}
        bundle = replace(
            merged.with_tests(test for test in merged.tests if test.criterion not in dropped),
            manifest=replace(old.manifest, criteria=criteria, voting=voting, provenance=provenance),
            fitted_text="".join(f"{mark}\n" for mark in sorted(seen | old.fitted_on)),
        )
        if voting.programs_sha256 and not old.weights_are_stale:
            voting = replace(voting, programs_sha256=bundle.programs_hash)
        return replace(bundle, manifest=replace(bundle.manifest, voting=voting)).validated()


def _merge(old: Bundle, new: Bundle) -> Bundle:
    """The old judge with the new criteria after its own, renamed where a name is taken."""
    criteria, sources, tests = list(old.manifest.criteria), dict(old.sources), list(old.tests)
    for criterion in new.manifest.criteria:
        taken = {each.id for each in criteria}
        names = (criterion.id + (f"_{number}" if number > 1 else "") for number in count(1))
        name = next(name for name in names if name not in taken)
        entries = []
        for entry in criterion.programs:
            files = (f"programs/{name}_{number}.py" for number in count(1))
            entries.append(replace(entry, file=next(file for file in files if file not in map(str.lower, sources))))
            sources[entries[-1].file] = new.sources[entry.file]
        criteria.append(replace(criterion, id=name, programs=tuple(entries), weight_stated=False))
        tests += [Test(name, test.example) for test in new.tests if test.criterion == criterion.id]
    return replace(old, manifest=replace(old.manifest, criteria=tuple(criteria)), sources=sources).with_tests(tests)


def _earning_weight(criteria: Iterable[Criterion]) -> float:
    return sum(criterion.weight for criterion in criteria if criterion.programs and not criterion.penalty)


def _rescored(scores: Sequence[Score], criteria: Sequence[Criterion]) -> Floats:
    """What a judge with just these criteria would have given, without running any program again."""
    decide = Combiner(Manifest("", tuple(criteria))).decide
    return _numbers(
        decide({each.id: score.criteria[each.id] for each in criteria}, failed=score.status == "error")
        for score in scores
    )


def _numbers(scores: Iterable[Score]) -> Floats:
    return np.array([np.nan if score.score is None else score.score for score in scores])
