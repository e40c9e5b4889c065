"""A gate's report for the terminal, as Markdown and as JUnit XML."""

import re
from xml.etree import ElementTree

from judgec.evaluation.gate import Check, GateReport
from judgec.reports.console import console, plain, table

_STYLES = {"pass": "green", "worse": "bold red", "broken": "bold yellow"}
_HEADLINES = {
    "pass": "Passed",
    "worse": "Failed: the outputs fall short",
    "broken": "Broken: this run cannot be trusted either way",
}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@!]|:(?=/)|(?<=www)\.")

_Table = tuple[tuple[str, ...], list[tuple[str, ...]]]


def _tables(report: GateReport) -> list[_Table]:
    """Headers and rows. A header that starts with ">" is right-aligned."""
    width = 3 if any(change for *_, change in report.criteria) else 2
    criteria = [(name, f"{mean:.3f}", str(change or "-"))[:width] for name, mean, change in report.criteria]
    worst = [(name, f"{now:.3f}", *([] if then is None else [f"{then:.3f}"])) for name, now, then in report.worst]
    has_baseline = any(then is not None for *_, then in report.worst)
    tables: list[_Table] = [
        (("check", "result", "detail"), list(report.checks)),
        (("criterion", ">mean", ">change (95% interval)")[:width], criteria),
        (("largest drops", ">now", ">baseline") if has_baseline else ("lowest rows", ">score"), worst),
    ]
    return [each for each in tables if each[1]]


def print_gate(report: GateReport) -> None:
    out = console()
    for headers, rows in _tables(report):
        made = table(*headers)
        for row in rows:
            style = _STYLES[row.verdict] if isinstance(row, Check) else ""
            made.add_row(*(plain(cell, style if column == 1 else "") for column, cell in enumerate(row)))
        out.print(made)
    out.print(plain(f"{_HEADLINES[report.verdict]}.", _STYLES[report.verdict]))


def gate_markdown(report: GateReport) -> str:
    lines = [f"## {_HEADLINES[report.verdict]}", "", f"`judgec gate` on {_inert(report.run.name)}"]
    for headers, rows in _tables(report):
        rule = ["---:" if header.startswith(">") else "---" for header in headers]
        cells = [[header.lstrip(">") for header in headers], rule, *([_inert(cell) for cell in row] for row in rows)]
        lines += ["", *(f"| {' | '.join(row)} |" for row in cells)]
    return "\n".join(lines) + "\n"


def broken_markdown(reason: str) -> str:
    return f"## {_HEADLINES['broken']}\n\n{_inert(reason)}\n"


def junit_xml(checks: list[Check], subject: str) -> str:
    """One test for each check: "worse" is a failure, and "broken" an error. GitLab shows just one of the tests that
    share a suite, class and name, so those name the `subject` of the gate."""
    suite_name = f"judgec gate {_xml_text(subject)}"
    verdicts = [check.verdict for check in checks]
    counts = {"tests": len(checks), "failures": verdicts.count("worse"), "errors": verdicts.count("broken")}
    totals = {"name": suite_name, **{key: str(count) for key, count in counts.items()}}
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=suite_name, name=check.name, time="0")
        detail = _xml_text(check.detail)
        if check.verdict == "pass":
            ElementTree.SubElement(case, "system-out").text = detail
        else:
            ElementTree.SubElement(
                case, "failure" if check.verdict == "worse" else "error", message=detail
            ).text = detail
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _xml_text(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", plain(text).plain)


def _inert(text: str) -> str:
    """One line in which nothing is Markdown, HTML, a mention or a link."""
    return _MARKUP.sub(r"\\\g<0>", plain(" ".join(text.split())).plain)
