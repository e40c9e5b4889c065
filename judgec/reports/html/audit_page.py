"""The page of `judgec audit`."""

from collections.abc import Sequence
from pathlib import Path

from judgec.auditing.probes import cases_of, probe_rows
from judgec.auditing.report import CHECKS, Audit
from judgec.judging.judge import Judge
from judgec.reports.html.page import write_page
from judgec.reports.html.plots import program_agreement
from judgec.reports.html.sources import sources_of
from judgec.spec.rows import Row

_SEVERITIES = ("error", "warning", "note")


def write_audit_page(path: Path, audit: Audit, judge: Judge, rows: Sequence[Row] | None) -> None:
    """`rows` are those that were audited, or None for the built-in probes."""
    sources = sources_of(judge.bundle)
    outcomes = judge.sandbox.run(cases_of(rows or probe_rows()))
    write_page(
        path,
        "audit.html",
        audit=audit,
        findings=sorted(audit.findings, key=lambda finding: _SEVERITIES.index(finding.severity)),
        checks=CHECKS,
        agreement=program_agreement(list(sources), [outcome.scores for outcome in outcomes]),
        sources=sources,
    )
