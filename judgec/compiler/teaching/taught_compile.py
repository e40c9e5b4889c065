"""The steps of `judgec compile --data` with labels, and what they will cost."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from judgec.compiler.entailing import allowing, declaring
from judgec.compiler.pipeline import Compiled, Compiler
from judgec.compiler.teaching.bench import Bench
from judgec.compiler.teaching.course import finished, taught
from judgec.compiler.teaching.labelling import teachers_labels, users_labels
from judgec.compiler.teaching.parts import TEACHING, Parts
from judgec.compiler.teaching.proposals import types_in_words
from judgec.compiler.teaching.rounds import DEFAULT_ROUNDS, Progress, Tutor
from judgec.data import RowSource
from judgec.evaluation.labelled_set import LabelledSet, spread_sample
from judgec.evaluation.recorded import Results
from judgec.judging.inputs import watching_inputs
from judgec.llm import Model
from judgec.llm.steps import Estimate
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import Listener
from judgec.spec.rubric import Rubric
from judgec.teacher.direct import Direct
from judgec.teacher.issue_report import read_report
from judgec.teacher.method import typical_size
from judgec.teacher.teachers import ModelTeacher, teachers_standard

_TOKENS_PER_CALL, _TOKENS_PER_LESSON = 3000, 15_000


def estimate_blind(compiler: Compiler, rubric: Rubric) -> Estimate:
    """One call plans; then each requirement has its examples, its programs and their repairs."""
    calls = 1 + len(rubric.requirements) * (2 + compiler.programs * compiler.repairs)
    return Estimate(0, calls, 0, calls * _TOKENS_PER_CALL)


class TaughtCompile:
    """The rows are split before any call, so that no request holds a selecting or testing row but to label it."""

    def __init__(
        self,
        compiler: Compiler,
        rubric: Rubric,
        rows: RowSource,
        target: str | None,
        labels_from: Results | None,
        sample: int | None,
        rounds: int | None,
        bundled: bool,
        issues: Path | None,
        resist: bool,
    ) -> None:
        self._compiler, self._rubric, self._unused, self._bundled = compiler, rubric, rows.unused, bundled
        self._resist = resist
        self._rounds = DEFAULT_ROUNDS if rounds is None else rounds
        self._issue_types = types_in_words(read_report(issues)) if issues else ""
        self._needs_teacher = not target and labels_from is None
        if self._needs_teacher and compiler.model is None:
            raise JudgecError("--sample needs a model to label the rows.", "Add --model, or name labels with --target.")
        if self._needs_teacher and sample:
            chosen = tuple(spread_sample(rows, sample).values())
            self._parts = Parts.of(LabelledSet(chosen, (None,) * len(chosen)))
        else:
            self._parts = Parts.of(users_labels(rows, target, labels_from, sample))

    def estimate(self) -> Estimate:
        rows, compiler = self._parts.labelled.rows, self._compiler
        if compiler.model is None:
            return Estimate(len(rows))
        cost = replace(estimate_blind(compiler, self._rubric), rows=len(rows))
        tasks = len(self._rubric.requirements) if self._needs_teacher or self._parts.labelled.qualities else 1
        repairs = tasks * self._rounds * compiler.programs * compiler.repairs + tasks * self._needs_teacher
        cost.calls += tasks * self._rounds + repairs
        cost.prompt_tokens += tasks * self._rounds * _TOKENS_PER_LESSON + repairs * _TOKENS_PER_CALL
        if self._needs_teacher:
            cost.calls += sum(len(row.responses) for row in rows)
            cost.prompt_tokens += sum(len(row.responses) * typical_size(row) for row in rows)
        return cost

    def run(self, previous: Bundle | None, listener: Listener, *, keep_all: bool) -> tuple[Compiled, Progress]:
        compiler, parts, model = self._compiler, self._parts, self._compiler.model
        listener.say("split", "{} rows teach, {} select, and {} give the final figure.".format(*parts.sizes))
        if model:
            cost = self.estimate()
            listener.say(
                "estimate",
                f"at most about {cost.calls:,} calls and {cost.prompt_tokens:,} prompt tokens. Replies are kept.",
            )
        compiled = compiler.compile(self._rubric, data=parts.only(TEACHING).labelled.rows, previous=previous)
        list(watching_inputs(compiled.bundle, parts.labelled.rows, self._unused))
        if model and self._needs_teacher:
            listener.say("labelling", f"{len(parts.labelled):,} rows with {model.name}")
            parts = _labelled_by(model, compiled.bundle, parts)
        bench, settings = (
            Bench(parts, compiled.bundle if self._resist else None),
            (compiler.programs, compiler.repairs, self._rounds),
        )
        tutor = Tutor(model, bench, listener, *settings, issue_types=self._issue_types) if model else None
        local = compiler.entailment or compiled.bundle.manifest.entailment
        progress = taught(
            allowing(compiled.bundle, local), bench, tutor, listener, bundled=self._bundled, keep_all=keep_all
        )
        progress = progress._replace(bundle=declaring(progress.bundle, local))
        listener.say("fitting", "weights and pass mark")
        teacher = model.name if model and self._needs_teacher else ""
        return compiled, progress._replace(bundle=finished(progress, bench, parts, model, teacher))


def _labelled_by(model: Model, bundle: Bundle, parts: Parts) -> Parts:
    direct = Direct(model, teachers_standard(bundle), reasons=True)
    labelled = teachers_labels(parts.labelled, ModelTeacher(direct, direct))
    # With a part of the labels, a second run under a higher cap would make another judge from the same sample.
    model.budget.check()
    if missing := int(np.sum(~labelled.is_labelled)):
        if 2 * missing > len(labelled):
            raise JudgecError(
                f"{model.name} gave no verdict on {missing} of the {len(labelled)} sampled rows.",
                "See why with `judgec ask` on a few of them, or use a stronger model.",
            )
        warn(f"{model.name} gave no verdict on {missing} of the {len(labelled)} sampled rows, which are left out.")
    return parts._replace(labelled=labelled).where(labelled.is_labelled).checked()
