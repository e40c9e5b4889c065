"""`judgec.audit`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from judgec.api.arguments import FileName, JudgeLike, ModelLike, Reading, opened_model, taken
from judgec.api.display import Shown, frame
from judgec.auditing import report
from judgec.auditing.findings import Finding
from judgec.auditing.probes import sample_rows
from judgec.compiler.foreign import adapt, is_foreign, scaled_bundle
from judgec.judges_library.search import find
from judgec.judging.inputs import readers
from judgec.judging.judge import Judge
from judgec.spec.errors import JudgecError, warn
from judgec.spec.listener import SILENT, Listener

_MOST_SECONDS = 86_400


@dataclass(frozen=True, repr=False)
class Audited(Shown):
    report: report.Audit
    sources: Mapping[str, str]
    # The judge's folder or single program, if it was read from one.
    path: Path | None

    @property
    def findings(self) -> list[Finding]:
        """Each with a path that can be opened."""
        return [replace(finding, file=self._locate(finding.file)) for finding in self.report.findings]

    def passes(self, *, strict: bool = False) -> bool:
        """Whether there is no error, and with `strict` no warning either."""
        return not self.report.count("error") and not (strict and self.report.count("warning"))

    def show(self) -> None:
        from judgec.reports.audit_view import print_audit

        print_audit(self.report, self.sources, self._locate)

    def to_dict(self) -> dict[str, Any]:
        return replace(self.report, findings=self.findings).to_dict()

    def to_pandas(self) -> Any:
        return frame(map(asdict, self.findings)).reindex(columns=list(Finding.__dataclass_fields__))

    def _locate(self, file: str) -> str:
        return file if self.path is None else str(self.path if self.path.is_file() else self.path / file)


def audit(
    judge: JudgeLike,
    data: Any = None,
    *,
    html: FileName | None = None,
    run_code: bool = False,
    model: ModelLike = None,
    seconds: float = report.DEFAULT_SECONDS,
    listener: Listener = SILENT,
    **options: Any,
) -> Audited:
    """Check a judge's source and behaviour, and whether it can be gamed, on `data` or else on built-in probes.

    A `model` reads the programs and proposes tricks. The audit ends within `seconds`, its call aside.
    """
    reading = taken(Reading, options)
    if not 1 <= seconds <= _MOST_SECONDS:
        raise JudgecError(f"--seconds is {seconds}.", f"Give from 1 to {_MOST_SECONDS:,}.")
    bundle, name, path = (judge.bundle, judge.name, None) if isinstance(judge, Judge) else find(judge)
    rows = None if data is None else sample_rows(reading.open(data, listener))
    if path and path.is_file() and all(map(is_foreign, bundle.sources.values())):
        bundle, _ = scaled_bundle({file: adapt(text) for file, text in bundle.sources.items()}, name, rows)
    run_code = run_code or (isinstance(judge, Judge) and judge.run_code)
    if readers(bundle, "code") and not run_code:
        warn("The examples with tests, and the probes that dodge tests, are run only with --run-code.")
    proposed = []
    with opened_model(model, options, listener) as llm:
        if llm:
            from judgec.auditing.proposed import proposed_tricks

            proposed.append(proposed_tricks(llm, bundle))
    with Judge(bundle, name=name, run_code=run_code) as loaded:
        result = report.audit(loaded, rows, seconds=seconds, proposed=proposed)
        if html:
            from judgec.reports.html.audit_page import write_audit_page

            write_audit_page(Path(html), result, bundle)
    return Audited(result, bundle.sources, path)
