"""The page of `judgec audit`."""

from pathlib import Path

from judgec.auditing.report import CHECKS, Audit
from judgec.reports.html.page import write_page
from judgec.reports.html.plots import program_agreement
from judgec.reports.html.sources import sources_of
from judgec.spec.bundle import Bundle

_SEVERITIES = ("error", "warning", "note")


def write_audit_page(path: Path, audit: Audit, bundle: Bundle) -> None:
    sources = sources_of(bundle)
    write_page(
        path,
        "audit.html",
        audit=audit,
        findings=sorted(audit.findings, key=lambda finding: _SEVERITIES.index(finding.severity)),
        checks=CHECKS,
        agreement=program_agreement(list(sources), audit.scores),
        sources=sources,
    )
