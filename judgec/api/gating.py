"""`judgec.gate`."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from judgec.api.arguments import FileName, JudgeLike, paths_among, reading_only, taken
from judgec.api.display import Shown, frame
from judgec.api.running import run
from judgec.data.results import check_output
from judgec.evaluation import gate as gating
from judgec.evaluation.recorded import Results, name_of, records_of
from judgec.judging.inputs import warn_of_ambiguity
from judgec.judging.judge import Judge
from judgec.reports.gate_view import broken_markdown, gate_markdown, junit_xml, print_gate
from judgec.spec.errors import JudgecError
from judgec.spec.files import write_text
from judgec.spec.listener import SILENT, Listener


@dataclass(frozen=True, repr=False)
class Gated(Shown):
    """True only if it passed, so that it can be asserted."""

    report: gating.GateReport

    @property
    def verdict(self) -> gating.Verdict:
        return self.report.verdict

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    def __bool__(self) -> bool:
        return self.passed

    def show(self) -> None:
        print_gate(self.report)

    def to_pandas(self) -> Any:
        return frame(check._asdict() for check in self.report.checks).set_index("name")


def gate(
    subject: "JudgeLike | Results",
    rows: Any = None,
    *,
    baseline: Results | None = None,
    pass_mark: float | None = None,
    run_code: bool = False,
    output: FileName | None = None,
    junit: FileName | None = None,
    summary: FileName | None = None,
    listener: Listener = SILENT,
    **options: Any,
) -> Gated:
    """Hold results, or a judge on `rows`, to the demands of `judgec gate`: `min_pass_rate`, `min_score` and so on.

    Results and the `baseline` are files, or what `run` returned.
    """
    demands, reading = taken(gating.Demands, options), reading_only("gate", options)
    if any(value is not None and math.isnan(value) for value in vars(demands).values()):
        raise JudgecError("A threshold is not a number.", "Give a number from 0 to 1.")
    if rows is None and (output or run_code or pass_mark is not None):
        raise JudgecError("These results are already judged.", "An output, --pass-mark or --run-code needs data.")
    outputs = paths_among(junit, summary, output)
    if len({each.resolve() for each in outputs}) < len(outputs):
        raise JudgecError("--junit, --summary and the output each need a file of their own.")
    for each in outputs:
        check_output(each, paths_among(subject, rows, baseline, reading.versus, reading.prompts))
    name = " ".join(_name(each) for each in (subject, rows) if each is not None)
    summarise = partial(gating.summarise, allow_unscored=demands.allow_unscored)
    try:
        before = None if baseline is None else summarise(_name(baseline), records_of(baseline))
        if rows is None:
            results = _results(subject)
        else:
            settings = {"output": output, "pass_mark": pass_mark, "run_code": run_code, "listener": listener}
            results = run(subject, rows, **settings, **vars(reading))  # type: ignore[call-overload]
        report = gating.gate(summarise(_name(subject if rows is None else rows), results), demands, before)
    except JudgecError as error:
        # Otherwise CI would show the report of some earlier run.
        _write(junit, junit_xml([gating.Check("input", "broken", str(error))], name))
        _write(summary, broken_markdown(str(error)))
        raise
    _write(junit, junit_xml(report.checks, name))
    _write(summary, gate_markdown(report))
    if report.run.ambiguous:
        warn_of_ambiguity(report.run.ambiguous)
    return Gated(report)


def _name(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return source.name if isinstance(source, Judge) else name_of(source)


def _results(subject: Any) -> Iterable[Mapping[str, Any]]:
    is_folder = isinstance(subject, str | os.PathLike) and (Path(subject) / "judge.json").exists()
    if isinstance(subject, Judge) or is_folder or _name(subject).endswith(".py"):
        raise JudgecError(f"{_name(subject)} is a judge.", "Name its data too.")
    return records_of(subject)


def _write(name: FileName | None, text: str) -> None:
    if name and Path(name).exists() and not Path(name).is_file():
        Path(name).write_text(text, encoding="utf-8")
    elif name:
        write_text(Path(name), text)
