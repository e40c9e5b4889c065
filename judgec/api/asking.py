"""`judgec.ask`."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, overload

from judgec.api.arguments import FileName, JudgeLike, ModelLike, Reading, needed, opened_model, taken
from judgec.api.display import ResultRows, index_of
from judgec.data import open_results
from judgec.evaluation.labelled_set import spread_sample
from judgec.judging.judge import Judge
from judgec.judging.tally import Tally
from judgec.llm import Model
from judgec.llm.steps import Estimate
from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import SILENT, Listener
from judgec.teacher.crowd_options import CrowdOptions
from judgec.teacher.direct import Direct
from judgec.teacher.method import Judged, estimate, judge_rows
from judgec.teacher.standard import Standard
from judgec.teacher.teachers import without_calibration


@dataclass(frozen=True, repr=False)
class Asked(ResultRows):
    tally: Tally
    model: Model

    def show(self) -> None:
        from judgec.reports.run_view import print_totals

        print_totals(self.tally, self.model.name)


@overload
def ask(rubric: JudgeLike, rows: Any, *, dry_run: Literal[False] = False, **options: Any) -> Asked: ...
@overload
def ask(rubric: JudgeLike, rows: Any, *, dry_run: bool, **options: Any) -> Asked | Estimate: ...
def ask(
    rubric: JudgeLike,
    rows: Any,
    *,
    model: ModelLike = None,
    output: FileName | None = None,
    sample: int | None = None,
    mode: str = "direct",
    majority: int | None = None,
    aggregate: int | None = None,
    reasons: bool = False,
    export_reasoning: FileName | None = None,
    export_best: FileName | None = None,
    dry_run: bool = False,
    keep: bool = True,
    listener: Listener = SILENT,
    **options: Any,
) -> Asked | Estimate:
    """Judge rows with an LLM, as `judgec ask` does. `rubric` is a file, its text, or a judge whose criteria to use.

    Every other flag of the command is an argument too. Rows that a cap leaves unasked are errors.
    """
    reading, crowd = taken(Reading, options), taken(CrowdOptions, options)
    if mode not in ("direct", "crowd") or bool(majority) + bool(aggregate) + (mode == "crowd") > 1:
        raise JudgecError("--majority, --aggregate and --mode crowd are three different methods.", "Choose one.")
    crowd.warn_unless(mode == "crowd", "--mode crowd")
    outputs = [Path(path).resolve() for path in (output, export_reasoning, export_best) if path]
    if len(set(outputs)) < len(outputs):
        raise JudgecError("Two outputs name the same file.", "Give each its own.")
    standard = without_calibration(
        Standard.of_judge(rubric.bundle) if isinstance(rubric, Judge) else Standard.read(rubric)
    )
    source = reading.open(rows, listener)
    if source.shape == "single" and (export_reasoning or export_best):
        raise JudgecError(
            f"{source.name} has single responses, and exports come from comparisons.", "Give pairs or groups."
        )
    sampled = None if sample is None else spread_sample(source, sample)
    chosen = source if sampled is None else sampled.values()
    inputs, tally, kept = [*source.paths, *standard.paths], Tally(), list[Judged]()
    with opened_model(model, options, listener) as opened, ExitStack() as files:
        llm = needed(opened)
        standard = standard if dry_run else standard.read_by(llm)
        direct = Direct(llm, standard, majority or aggregate or 1, bool(aggregate), reasons)
        method = crowd.open(llm, standard, reasons=reasons) if mode == "crowd" else direct
        if dry_run:
            return estimate((row, method.judge(row), method.calls(row)) for row in chosen)
        stamp = {"decided_by": "llm", "model": llm.name, "mode": mode, **standard.stamp}
        wanted = (
            (output, lambda judged: [judged.to_row(stamp)]),
            (export_reasoning, Judged.reasoning_chats),
            (export_best, Judged.best_chats),
        )
        writers = [(files.enter_context(open_results(Path(path), inputs=inputs)), own) for path, own in wanted if path]
        for judged in judge_rows(method, chosen):
            for writer, lines_of in writers:
                for line in lines_of(judged):
                    writer.write(line)
            tally.add(judged.row.id, judged.result, judged.notes)
            kept += [judged] * keep
    if keep and llm.budget.reached:
        warn(f"Stopped at {llm.budget.reached}. The rows that were not asked are errors.")
    index = rows.index[list(sampled)] if sampled and keep and hasattr(rows, "iloc") else index_of(rows, len(kept))
    return Asked([each.result for each in kept], [each.to_row(stamp) for each in kept], index, tally, llm)
