"""The page of `judgec issues`."""

from pathlib import Path

from judgec.reports.html.explorer import MOST_DETAILED, Column, Explorer, Opened
from judgec.reports.html.page import visible, write_page
from judgec.reports.issues_view import headline
from judgec.spec.rows import Row
from judgec.teacher.issue_report import IssueReport

_SUMMARY_CHARS = 300


def write_issues_page(path: Path, report: IssueReport, data: str) -> None:
    names = {kind.id: kind.name for kind in report.types}
    analysed = [finding for finding in report.findings if finding.outcome != "not selected"]
    explorer = Explorer(Column("type"), Column("issue"))
    opened: dict[int, Opened] = {}
    for each in sorted(analysed, key=lambda finding: finding.outcome == "no issue"):
        kind = names.get(each.type or "", each.outcome)
        cells = (visible(text, _SUMMARY_CHARS) for text in (kind, each.summary or each.note))
        position = explorer.add(each.id, *cells, tags=[kind])
        if position is not None and len(opened) < MOST_DETAILED:
            notes = [("Issue", each.summary), ("Analysis", each.analysis), ("Note", each.note)]
            opened[position] = Opened(Row(each.id, "single", each.prompt, (each.response,)), notes=notes)
    explorer.open(opened, {})
    write_page(path, "issues.html", report=report, data=data, headline=headline(report), explorer=explorer)
