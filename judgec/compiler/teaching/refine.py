"""`judgec refine`: the compile's rounds for a judge that exists, after new criteria for the issues that it misses."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from statistics import fmean

from judgec.compiler.pipeline import Compiler
from judgec.compiler.teaching.bench import Bench, Task
from judgec.compiler.teaching.course import finished
from judgec.compiler.teaching.labelling import telling_apart
from judgec.compiler.teaching.lessons import exhibits
from judgec.compiler.teaching.parts import TEACHING, TESTING, Parts
from judgec.compiler.teaching.proposals import analyst_of, propose, types_in_words
from judgec.compiler.teaching.rounds import DEFAULT_ROUNDS, Progress, Tutor
from judgec.compiler.teaching.selection import Candidate, Decided, select
from judgec.evaluation.labelled_set import SOME_MODEL, LabelledSet, was_fitted_on
from judgec.evaluation.labels import Label
from judgec.evaluation.observed import observe
from judgec.evaluation.sample import Metric, Sample
from judgec.judges_library.diff import Diff, diff_judges
from judgec.judging.judge import Judge
from judgec.llm import Model
from judgec.llm.steps import Estimate as Cost
from judgec.spec.bundle import Bundle, Test
from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import SILENT, Listener
from judgec.spec.rows import Row
from judgec.spec.rubric import Rubric
from judgec.stats.basics import Estimate
from judgec.teacher.issue_report import IssueReport

_TOKENS_PER_COMPILER_CALL = 2500


@dataclass(frozen=True)
class Refinement:
    # The same judge as before when nothing was kept.
    bundle: Bundle
    diff: Diff
    parts: Parts
    issues: IssueReport
    decided: tuple[Decided, ...]
    # On the testing rows.
    metric: Metric
    before: Estimate | None
    after: Estimate | None
    gain: Estimate | None
    longer_wins: Estimate | None


@dataclass(frozen=True)
class Refiner:
    judge: Judge
    model: Model
    # The most mistakes that the model reads, and the most criteria that it may propose.
    mistakes: int = 40
    criteria: int = 5
    programs: int = 2
    repairs: int = 2
    rounds: int = DEFAULT_ROUNDS
    listener: Listener = SILENT

    def refine(self, labelled: LabelledSet, *, issues: IssueReport | None = None) -> Refinement:
        parts, old = self._parts(labelled, issues), self.judge.bundle
        bench = Bench(parts)
        issues = issues or self._study(bench)
        progress = self._with_new_criteria(bench, parts, issues)
        settings = (self.programs, self.repairs, self.rounds, self.mistakes, types_in_words(issues))
        progress = Tutor(self.model, bench, self.listener, *settings, may_prune=False).teach(progress)
        self.model.budget.check()
        bundle = old
        if any(each.kept for each in progress.decided):
            manifest = progress.bundle.manifest
            added = [each.id for each in manifest.criteria[len(old.manifest.criteria) :]]
            record = {"from": old.hash, "model": self.model.name, "added": added}
            provenance = {**manifest.provenance, "refinements": [*manifest.provenance.get("refinements", []), record]}
            bundle = replace(progress.bundle, manifest=replace(manifest, provenance=provenance))
            bundle = finished(progress._replace(bundle=bundle), bench, parts, self.model)
        with Judge(bundle, limits=self.judge.limits) as refined:
            tested = parts.only(TESTING).labelled
            was, now = (observe(each, tested) for each in (self.judge, refined))
            diff = diff_judges(self.judge, refined)
        before, after = (
            Sample.of(each.subset(~was.has_failed & ~now.has_failed)).without_ties() for each in (was, now)
        )
        figures = (after.estimate(values) for values in (before.judge, after.judge))
        gain, longer = after.lead(after.judge, before.judge), after.estimate(after.length)
        return Refinement(
            bundle, diff, parts, issues, progress.decided, after.metric, next(figures), next(figures), gain, longer
        )

    def estimate(self, labelled: LabelledSet, *, issues: IssueReport | None = None) -> Cost:
        """Counts on one criterion for each proposal; a plan that splits them needs more."""
        bench = Bench(self._parts(labelled, issues))
        cost = Cost(int(bench.is_teaching.sum()))
        if issues is None:
            analyst, suspects = analyst_of(self.model, self._mistakes(bench))
            cost = analyst.estimate(suspects)
        # One call proposes and one plans; then each criterion has its examples, its programs and their repairs.
        writing = 1 + self.programs * self.repairs
        compiling = 2 + self.criteria * (1 + writing) + self.rounds * len(bench.tasks(self.judge.bundle)) * writing
        cost.calls += compiling
        cost.prompt_tokens += compiling * _TOKENS_PER_COMPILER_CALL
        return cost

    def _parts(self, labelled: LabelledSet, issues: IssueReport | None) -> Parts:
        if issues and not labelled.is_labelled.any():
            labelled = _labelled_by(issues, labelled.rows)
        labelled = telling_apart(labelled.subset(labelled.is_labelled))
        typed = {str(each.id) for each in issues.findings if each.type} if issues else set()
        read = frozenset(key for key, row in zip(labelled.keys, labelled.rows, strict=True) if str(row.id) in typed)
        if 2 * len(read) > len(set(labelled.keys)) or (read and not labelled.is_compared):
            # Setting them aside would leave few faulty rows to check on.
            warn("The issue types were drawn from these same rows, so the gain may be smaller on new ones.")
            read = frozenset()
        if any(was_fitted_on(self.judge.bundle, row) for row in labelled.rows):
            warn("The judge was fitted on some of these prompts, so both of its figures will be too high.")
        return Parts.of(labelled, read)

    def _mistakes(self, bench: Bench) -> list[Row]:
        """The rows on which a worse response scored too well. Of two responses, the better comes first."""
        labelled = bench.labelled
        observed = bench.trial(self.judge.bundle, Task((), labelled, is_own=False)).observed
        usual, found = labelled.ratings.mean(), []
        for at, positions, is_mistake in exhibits(observed, bench.is_teaching, 2 * self.mistakes):
            row, ordered = labelled.rows[at], sorted(positions, key=lambda each: -labelled.ratings[each])
            if is_mistake and len(ordered) == 2:
                pair = row.picked([each - labelled.starts[at] for each in ordered], "pair")
                found.append(replace(pair, label="a"))
            elif is_mistake and labelled.ratings[ordered[0]] < usual:
                found.append(row)
        return found[: self.mistakes]

    def _study(self, bench: Bench) -> IssueReport:
        mistakes = self._mistakes(bench)
        self.listener.say("refining", f"reading {len(mistakes)} mistakes among {bench.is_teaching.sum()} rows")
        analyst, suspects = analyst_of(self.model, mistakes)
        issues = analyst.report(suspects)
        self.model.budget.check()
        if not issues.types and (note := next((each.note for each in issues.findings if each.note), None)):
            raise JudgecError(f"No mistake could be given a type: {note}.", "Try again, or use a stronger model.")
        return issues

    def _with_new_criteria(self, bench: Bench, parts: Parts, issues: IssueReport) -> Progress:
        old, teaching = self.judge.bundle, parts.only(TEACHING).labelled.rows
        fields = [name for name in ("prompt", "context", "reference") if any(getattr(row, name) for row in teaching)]
        wanted = propose(self.model, old.manifest, issues, self.criteria, [*fields, "response"])
        if not wanted:
            return Progress(old)
        rubric = Rubric(
            old.manifest.name, "".join(f"- {each.text}\n" for each in wanted), tuple(wanted), old.manifest.description
        )
        compiler = Compiler(
            self.model,
            self.programs,
            self.repairs,
            report=lambda step: self.listener.say("refining", step),
            entailment=old.manifest.entailment,
        )
        new = compiler.compile(rubric, data=teaching).bundle
        usual = fmean([each.weight for each in old.manifest.criteria if each.programs and each.weight] or [1.0])
        taken, candidates, tests, dropped = {each.id for each in old.manifest.criteria}, [], [], []
        for criterion in new.manifest.criteria:
            names = (criterion.id + f"_{number}" * (number > 1) for number in count(1))
            taken.add(name := next(each for each in names if each not in taken))
            sources = {entry: new.sources[entry.file] for entry in criterion.programs}
            tests += [Test(name, test.example) for test in new.tests if test.criterion == criterion.id]
            if (
                sources
                and not bench.observe(
                    Task((criterion.id,), bench.labelled, True).view(new), bench.labelled
                ).has_failed.any()
            ):
                renamed = replace(criterion, id=name, weight=usual, weight_stated=False)
                candidates.append(Candidate(criterion.text, renamed, sources))
            else:
                dropped.append(
                    Decided(criterion.text, name, False, "it fails on real rows" if sources else criterion.note)
                )
        bundle, decided = select(old, bench, Task((), bench.labelled, is_own=False), candidates, may_replace=False)
        kept = {each.id for each in bundle.manifest.criteria}
        return Progress(
            bundle.with_tests([*old.tests, *(each for each in tests if each.criterion in kept)]), (*dropped, *decided)
        )


def _labelled_by(report: IssueReport, rows: Iterable[Row]) -> LabelledSet:
    """Responses that the report found sound are better than those that it found faulty."""
    sound = {"no issue": 1.0, "issue": 0.0, "unassigned": 0.0}
    found = {each.id: Label((sound[each.outcome],)) for each in report.findings if each.outcome in sound}
    singles = tuple(row for row in rows if row.shape == "single" and not row.problem)
    return LabelledSet(singles, tuple(found.get(row.id) for row in singles), "the issues report", SOME_MODEL)
