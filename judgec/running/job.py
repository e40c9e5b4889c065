"""One run: programs judge the rows, a model may settle some, and each result is written as it is known."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from judgec.data import ResultWriter, RowSource, open_results
from judgec.judging.inputs import watching_inputs
from judgec.judging.judge import Judge
from judgec.judging.tally import Tally
from judgec.running.resume import Earlier, resumable_results
from judgec.spec.errors import JudgecError
from judgec.spec.listener import Listener
from judgec.spec.results import Result, Score, read_result, result_row
from judgec.spec.rows import Row

# A row, its final result, and the further fields of its line.
Settled: TypeAlias = tuple[Row, Result, Mapping[str, Any]]
Settle: TypeAlias = Callable[[Iterable[tuple[Row, Result]]], Iterable[Settled]]


@dataclass(frozen=True)
class Job:
    judge: Judge
    rows: RowSource
    # None writes nothing, and "-" is standard output.
    output: Path | None = None
    reasons: bool = False
    profile: bool = False
    resume: bool = False
    engine: str = "local"
    # Files that the output must not replace, and all else that shapes the results.
    inputs: Sequence[Path] = ()
    settings: Sequence[Any] = ()


@dataclass(frozen=True)
class Finished:
    tally: Tally
    seconds: float
    # CPU seconds by program position, when the run is profiled.
    by_program: Mapping[int, float]
    has_teacher: bool


def run_job(
    job: Job, listener: Listener, settle: Settle | None, watchers: Sequence[Callable[[Settled], None]]
) -> Finished:
    """Each watcher is shown every row in order, those of an interrupted run too, though without their text."""
    started, tally, by_program = time.perf_counter(), Tally(), Counter[int]()
    with _results(job, can_resume=settle is None) as (writer, earlier):
        if job.resume and settle is None:
            done = f"after {earlier.finished:,} rows" if earlier.finished else "from the start: no rows were kept"
            listener.say("resuming", done)
        for line in earlier.lines:
            settled: Settled = (Row(line["id"], "single"), read_result(line), {})
            tally.add(line["id"], settled[1])
            for watch in watchers:
                watch(settled)
        results = by_programs(job, skip=earlier.finished, seconds=by_program)
        for row, result, notes in settle(results) if settle else ((*each, {}) for each in results):
            notes = {**notes, "notes": list(row.notes)} if row.notes else notes
            if writer:
                writer.write(result_row(row.id, result, {**notes, **job.judge.stamp}))
            tally.add(row.id, result, notes)
            for watch in watchers:
                watch((row, result, notes))
            listener.advance("Judging", tally.rows, job.rows.total)
    return Finished(tally, time.perf_counter() - started, by_program, settle is not None)


def by_programs(job: Job, *, skip: int = 0, seconds: Counter[int] | None = None) -> Iterator[tuple[Row, Result]]:
    judge = job.judge
    if job.engine == "ray":
        from judgec.running.ray_engine import run_on_ray

        yield from run_on_ray(judge, job.rows, reasons=job.reasons, skip=skip)
        return
    rows = islice(watching_inputs(judge.bundle, job.rows, job.rows.unused), skip, None)
    for row, outcomes in judge.outcomes(rows, reasons=job.reasons, timed=job.profile):
        for outcome in outcomes if job.profile and seconds is not None else ():
            seconds.update(outcome.seconds)  # type: ignore[union-attr]
        yield row, judge.combiner.judged(row, outcomes, reasons=job.reasons)


def _results(job: Job, *, can_resume: bool) -> AbstractContextManager[tuple[ResultWriter | None, Earlier]]:
    output, rows = job.output, job.rows
    is_file = output is not None and str(output) != "-" and (output.is_file() or output.is_dir() or not output.exists())
    # A budget is shared out over all the rows, so a run with a model starts over; its cache keeps the paid replies.
    if can_resume and output and is_file and rows.repeatable:
        stamp, options = dict(job.judge.stamp), [job.reasons, job.judge.limits, *job.settings]
        identity = {"Python version": stamp.pop("python"), "judge": stamp, "options": options}
        return resumable_results(
            output,
            rows,
            identity,
            inputs=job.inputs,
            resume=job.resume,
            upgrade=lambda line: _upgraded(job.judge, line),
        )
    if job.resume and can_resume:
        raise JudgecError("--resume works from files to a file.", "Name the data's file, and give -o FILE.")
    return _from_the_start(output, [*rows.paths, *job.inputs])


@contextmanager
def _from_the_start(output: Path | None, inputs: Sequence[Path]) -> Iterator[tuple[ResultWriter | None, Earlier]]:
    if output is None:
        yield None, Earlier(0, ())
        return
    with open_results(output, inputs=inputs) as writer:
        yield writer, Earlier(0, ())


def _upgraded(judge: Judge, line: dict[str, Any]) -> dict[str, Any]:
    """A line from before results had verdicts. A single response's follows from its criteria."""
    old = read_result(line)
    if not isinstance(old, Score) or not old.criteria:
        return {**line, "decided_by": "programs"}
    new = judge.combiner.decide(old.criteria, failed=old.status == "error", errors=old.errors)
    kept = {"reasons": line["reasons"]} if "reasons" in line else {}
    return result_row(line["id"], replace(new, score=old.score), {**kept, **judge.stamp})
