"""`judgec.run`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from judgec.api.arguments import (
    FileName,
    JudgeLike,
    ModelLike,
    Reading,
    opened_judge,
    opened_model,
    path_of,
    paths_among,
    taken,
)
from judgec.api.display import ResultRows, index_of
from judgec.judging.judge import Judge
from judgec.judging.tally import Tally
from judgec.running.job import Finished, Job, Settled, by_programs, run_job
from judgec.runtime.sandbox import Limits
from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import SILENT, Listener
from judgec.spec.results import result_row
from judgec.teacher.crowd_options import CrowdOptions

if TYPE_CHECKING:
    from judgec.evaluation.drift import DriftWatch
    from judgec.llm.steps import Estimate
    from judgec.running.certified import Certificate

_SENDING = ("escalate", "escalate_to", "escalate_share", "confidence", "agreement", "risk", "replay", "seed")


@dataclass(frozen=True, repr=False)
class Run(ResultRows):
    judge: Judge
    finished: Finished
    layers: tuple[str, ...]
    # What `agreement` promised, and whether that is met.
    certificate: "Certificate | None"

    @property
    def tally(self) -> Tally:
        return self.finished.tally

    def show(self) -> None:
        from judgec.reports.run_view import print_run

        print_run(self.judge, self.finished, self.layers, self.certificate)


@overload
def run(judge: JudgeLike, rows: Any, *, dry_run: Literal[False] = False, **options: Any) -> Run: ...
@overload
def run(judge: JudgeLike, rows: Any, *, dry_run: bool, **options: Any) -> "Run | Estimate": ...
def run(
    judge: JudgeLike,
    rows: Any,
    *,
    output: FileName | None = None,
    reasons: bool = False,
    pass_mark: float | None = None,
    run_code: bool = False,
    model: ModelLike = None,
    calibrate: Any = None,
    dry_run: bool = False,
    workers: int | None = None,
    cpu_seconds: float | None = None,
    engine: str = "local",
    resume: bool = False,
    profile: bool = False,
    html: FileName | None = None,
    keep: bool = True,
    listener: Listener = SILENT,
    **options: Any,
) -> "Run | Estimate":
    """Judge rows from a file, dicts, a frame or a data set, as `judgec run` does.

    Every other flag of the command is an argument too: `mapping`, `agreement`, `replay`, `max_calls` and so on.
    With `keep=False` the results go only to `output`, and memory does not grow with the rows.
    """
    reading, crowd = taken(Reading, options), taken(CrowdOptions, options)
    sending = {name: value for name in _SENDING if (value := options.pop(name, None)) not in (None, (), "direct")}
    has_teacher = model is not None or bool(sending) or calibrate is not None or dry_run
    if engine not in ("local", "ray") or (engine == "ray" and (has_teacher or profile)):
        raise JudgecError("--engine is local or ray, and --model, --replay and --profile need local.")
    crowd.warn_unless(sending.get("escalate_to") == "crowd", "--escalate-to crowd")
    limits = None if cpu_seconds is None else Limits(cpu_seconds)
    opening = opened_judge(judge, workers, limits, pass_mark, run_code=run_code)
    with opening as loaded, opened_model(model, options, listener) as llm:
        source, settler = reading.open(rows, listener), None
        if pass_mark is not None and source.shape != "single":
            warn("--pass-mark has no effect on pairs and groups.")
        # A run that the first release began knows nothing of turns.
        read_as = {name: value for name, value in vars(reading).items() if name != "turns" or value != "last"}
        settings = [read_as, *[pass_mark] * (pass_mark is not None), *["run_code"] * loaded.run_code]
        job = Job(loaded, source, path_of(output), reasons, profile, resume, engine, paths_among(judge), settings)
        if has_teacher:
            from judgec.running.settling import Sending, Settler

            if calibrate is not None:
                own = replace(reading, versus=None, prompts=None)
                sending["calibration"] = own.open(calibrate, listener, strict_labels=True)
            if isinstance(sending.get("escalate"), str):
                sending["escalate"] = (sending["escalate"],)
            Sending(**sending).check(has_model=llm is not None)
            settler = Settler(loaded, llm, Sending(**sending), crowd, listener, reasons)
            if dry_run:
                return settler.estimate(by_programs(job))
        kept: list[Settled] = []
        watchers: list[Callable[[Settled], None]] = [kept.append] * keep
        drift, record = _drift_watch(loaded), None
        if drift:
            watchers.append(lambda settled: drift.add(settled[0]))
        if html:
            from judgec.reports.html.run_page import RunRecord

            record = RunRecord(loaded)
            watchers.append(lambda settled: record.take(*settled))
        finished = run_job(job, listener, settler, watchers)
        certificate = settler.certificate if settler else None
        if drift:
            drift.warn()
        if html and record:
            record.write(Path(html), source.name, certificate)
        if finished.tally.unsettled and not certificate:
            _warn_of_unsettled(finished.tally.unsettled, llm.budget.reached if llm else None, sending)
        lines = [result_row(row.id, result, {**notes, **loaded.stamp}) for row, result, notes in kept]
        results, index = [result for _, result, _ in kept], index_of(rows, len(kept))
        return Run(results, lines, index, loaded, finished, loaded.sandbox.layers, certificate)


def _drift_watch(judge: Judge) -> "DriftWatch | None":
    if not judge.bundle.card_text:
        return None
    from judgec.evaluation.card import read_card
    from judgec.evaluation.drift import DriftWatch

    card = read_card(judge.bundle)
    return DriftWatch(card.profile) if card else None


def _warn_of_unsettled(count: int, cap: str | None, sending: dict[str, Any]) -> None:
    # A share with no threshold asks for just the most doubtful rows, so leaving the others is no news.
    if cap or "confidence" in sending or "calibration" in sending:
        fate = "Pairs among them abstain." if "calibration" in sending else "They keep the programs' result."
        warn(
            f"{cap or '--escalate-share'} left {count:,} rows unsettled. {fate} "
            "Run again with a higher limit: finished calls cost nothing again."
        )
