import json
from contextlib import ExitStack
from pathlib import Path

import click

from judgec.api.arguments import Reading, needed, opened_model
from judgec.cli.data_options import data_options
from judgec.cli.escalation_options import dry_run_option
from judgec.cli.model_options import ModelOptions, model_options
from judgec.cli.report_options import check_html, html_option
from judgec.reports.console import Terminal, tell
from judgec.spec.errors import JudgecError

_FILE = click.Path(path_type=Path)


@click.command()
@click.argument("data")
@click.option("-o", "--output", type=_FILE, help="A file for the report: JSON, or Markdown if it ends in .md.")
@click.option("--markdown", type=_FILE, help="A file for the report as Markdown.")
@click.option("--judge", "judge_name", metavar="JUDGE", help="Take only the responses that this judge fails.")
@click.option("--score-field", metavar="FIELD", help="Take only the rows that this column fails; may be dotted.")
@click.option("--below", type=float, metavar="SCORE", help="A score below this fails. [default: 0.5]")
@click.option("--notes", default="", metavar="TEXT", help="What the task is, and what matters in it.")
@click.option("--continue-from", type=_FILE, help="An earlier JSON report, whose types this batch continues.")
@click.option("--wave", type=click.IntRange(1, 200), default=25, show_default=True, help="Issues sorted in one call.")
@html_option
@dry_run_option
@model_options
@data_options
def command(
    data: str,
    output: Path | None,
    markdown: Path | None,
    judge_name: str | None,
    score_field: str | None,
    below: float | None,
    notes: str,
    continue_from: Path | None,
    wave: int,
    html: Path | None,
    dry_run: bool,
    model: ModelOptions,
    reading: Reading,
) -> None:
    """Find each response's main issue with an LLM, and report the types that the issues fall into."""
    from judgec.data.results import check_output
    from judgec.judges_library.search import load
    from judgec.reports.issues_view import issues_markdown, print_issues
    from judgec.spec.files import write_text
    from judgec.teacher.issue_report import read_report
    from judgec.teacher.issues import Analyst, every_response, failed_by_field, failed_by_judge

    if judge_name and score_field:
        raise JudgecError("--judge and --score-field both choose the rows.", "Give one of them.")
    if below is not None and not (judge_name or score_field):
        raise JudgecError("--below needs scores.", "Add --judge or --score-field.")
    check_html(html)
    rows = reading.open(data, Terminal())
    known = read_report(continue_from).types_so_far() if continue_from else []
    outputs = [path for path in (output, markdown) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise JudgecError("Two outputs name the same file.", "Give each its own.")
    for path in outputs:
        check_output(path, [*rows.paths, *(Path(name) for name in (continue_from, judge_name) if name)])
    threshold = 0.5 if below is None else below
    with Terminal() as terminal, opened_model(model.name, model.settings, terminal) as opened, ExitStack() as stack:
        llm = needed(opened)
        if judge_name:
            suspects = failed_by_judge(stack.enter_context(load(judge_name)), rows, threshold)
        else:
            suspects = failed_by_field(rows, score_field, threshold) if score_field else every_response(rows)
        analyst = Analyst(llm, notes, wave)
        if dry_run:
            tell(analyst.estimate(suspects))
            return
        report = analyst.report(suspects, known)
    for path in outputs:
        is_markdown = path == markdown or path.suffix.lower() == ".md"
        text = issues_markdown(report) if is_markdown else json.dumps(report.to_dict(), indent=1, ensure_ascii=False)
        write_text(path, text.rstrip() + "\n")
    if html:
        from judgec.reports.html.issues_page import write_issues_page

        write_issues_page(html, report, rows.name)
    print_issues(report)
    llm.budget.check()
    outcomes = report.outcomes()
    if outcomes["error"] and outcomes.keys() <= {"error", "not selected"}:
        first = next(finding for finding in report.findings if finding.outcome == "error")
        remedy = "Mend that, and run again. If replies are unreadable, use a stronger model."
        raise JudgecError(f"Every selected row failed. Row {first.id}: {first.note}.", remedy)
