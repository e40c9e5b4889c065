"""The qualitative report, for a terminal and as Markdown."""

import re

from judgec.reports.console import console, plain, say, table
from judgec.teacher.issue_report import Finding, IssueReport

_EXAMPLES = 3
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~!$@]|(?<=\w):(?=//)|(?<=www)\.")
_OUTCOME_WORDS = {
    "issue": "with an issue of a named type",
    "unassigned": "with an issue of no type",
    "no issue": "with no issue",
    "not selected": "not selected",
    "error": "not analysed because of an error",
}


def headline(report: IssueReport) -> str:
    outcomes: dict[str, int] = {str(outcome): count for outcome, count in report.outcomes().items()}
    parts = [f"{outcomes[outcome]:,} {words}" for outcome, words in _OUTCOME_WORDS.items() if outcome in outcomes]
    return f"{len(report.findings):,} responses: {', '.join(parts)}."


def print_issues(report: IssueReport) -> None:
    out = console()
    listing = table("Type", ">Count", "Description", "Rows", title="Issues by type")
    for kind, members in report.ranked():
        count = f"{len(members):,}" + (f" (+{kind.earlier:,} earlier)" if kind.earlier else "")
        rows = ", ".join(str(member.id) for member in members[:_EXAMPLES]) + (", …" * (len(members) > _EXAMPLES))
        listing.add_row(plain(f"{kind.id} {kind.name}", "bold"), plain(count), plain(kind.description), plain(rows))
    if report.types:
        out.print(listing)
    out.print(plain(headline(report)), soft_wrap=True)
    if left := [finding for finding in report.findings if finding.outcome in ("unassigned", "error")]:
        first = [f"row {finding.id}: {finding.note}" for finding in left[:_EXAMPLES]]
        say("warning", "\n  ".join(["Some responses have no type. The first:", *first]))


def issues_markdown(report: IssueReport) -> str:
    lines = ["# Issues", "", f"{headline(report)} Model-labelled by {_inert(report.model)}.", ""]
    ranked = report.ranked()
    if ranked:
        lines += ["| Type | Name | Count | Earlier batches |", "|---|---|--:|--:|"]
        lines += [f"| {_inert(kind.id)} | {_inert(kind.name)} | {len(own)} | {kind.earlier} |" for kind, own in ranked]
    for kind, members in ranked:
        if members:
            lines += ["", f"## {_inert(kind.name)} ({len(members)})", "", _inert(kind.description), ""]
            for member in members[:_EXAMPLES]:
                lines += _example(member)
            if others := members[_EXAMPLES:]:
                lines += ["", f"Also: {', '.join(_inert(member.id) for member in others)}."]
    for title, outcome in (("Unassigned", "unassigned"), ("Errors", "error")):
        if left := [finding for finding in report.findings if finding.outcome == outcome]:
            lines += ["", f"## {title} ({len(left)})", ""]
            lines += [f"- **Row {_inert(one.id)}**: {_inert(f'{one.summary} ({one.note})')}" for one in left]
    return "\n".join(lines) + "\n"


def _example(finding: Finding) -> list[str]:
    shown = {"Task": finding.prompt, "Response": finding.response}
    return [
        f"- **Row {_inert(finding.id)}**: {_inert(finding.summary)}",
        *(f"  - {label}: {_inert(text)}" for label, text in shown.items() if text),
    ]


def _inert(text: object) -> str:
    """One line in which nothing is Markdown, HTML or a link."""
    return _MARKUP.sub(r"\\\g<0>", plain(" ".join(str(text).split())).plain)
