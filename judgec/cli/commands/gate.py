import math
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.spec.errors import JudgecError

_SHARE = click.FloatRange(0, 1)
_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command(context_settings={"show_default": True})
@click.argument("subject", metavar="RESULTS | JUDGE")
@click.argument("data", required=False)
@click.option("--min-score", type=_SHARE, help="The lowest mean score; for pairs, the lowest win rate of side a.")
@click.option("--min-row-score", type=_SHARE, help="The lowest score of any one row.")
@click.option("--max-broken-rules", type=click.IntRange(0), help="The most rows that may break a must/never rule.")
@click.option("--baseline", type=click.Path(path_type=Path), help="Earlier results of the same judge, paired by id.")
@click.option("--tolerance", type=_SHARE, default=0.0, help="The drop from the baseline that does not matter.")
@click.option("--min-coverage", type=_SHARE, default=0.9, help="The lowest share of rows with a score.")
@click.option("--max-errors", type=click.IntRange(0), default=0, help="The most rows that may fail.")
@click.option("--allow-unchecked", is_flag=True, help="Pass although nothing checked some rule.")
@click.option("--junit", type=_FILE, help="Write JUnit XML here.")
@click.option("--summary", type=_FILE, help="Write a Markdown summary here.")
@click.option("-o", "--output", type=_FILE, help="With JUDGE DATA: keep the results, as a later baseline.")
@data_options
def command(
    subject: str,
    data: str | None,
    baseline: Path | None,
    junit: Path | None,
    summary: Path | None,
    output: Path | None,
    reading: DataOptions,
    **demands: Any,
) -> None:
    """Fail CI on a low score, a real regression or low coverage.

    Takes the results of `judgec run`, or a judge and data to run it on.
    Exits with 0 on a pass, 1 if the outputs are worse, and 2 if the run is broken.
    """
    from judgec.data import read_results
    from judgec.data.results import check_output
    from judgec.evaluation.gate import EXIT_CODES, Check, Demands, gate, summarise
    from judgec.reports.gate_view import broken_markdown, gate_markdown, junit_xml, print_gate
    from judgec.spec.files import write_text

    if any(value is not None and math.isnan(value) for value in demands.values()):
        raise click.UsageError("A threshold is not a number.")
    if output and not data:
        raise click.UsageError("-o keeps the results of JUDGE DATA; these results are already in a file.")
    inputs = [Path(each) for each in (subject, data, baseline, reading.versus, reading.prompts) if each]
    outputs = [each for each in (junit, summary, output) if each]
    if len({each.resolve() for each in outputs}) < len(outputs):
        raise click.UsageError("--junit, --summary and -o each need a file of their own.")
    for each in outputs:
        check_output(each, inputs)

    def write_reports(checks: list[Check], markdown: str) -> None:
        for path, text in ((junit, junit_xml(checks)), (summary, markdown)):
            if path and path.exists() and not path.is_file():
                path.write_text(text, encoding="utf-8")
            elif path:
                write_text(path, text)

    try:
        before = summarise(str(baseline), read_results(baseline)) if baseline else None
        results = _judged(subject, data, reading, output) if data else read_results(_results_file(subject))
        report = gate(summarise(data or subject, results), Demands(**demands), before)
    except JudgecError as error:
        # Otherwise CI would show the report of some earlier run.
        write_reports([Check("input", "broken", str(error))], broken_markdown(str(error)))
        raise
    write_reports(report.checks, gate_markdown(report))
    try:
        print_gate(report)
    except (BrokenPipeError, SystemExit):
        # A reader that leaves early, such as `head`, must not change the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    raise click.exceptions.Exit(EXIT_CODES[report.verdict])


def _results_file(subject: str) -> str:
    if subject.endswith(".py") or (Path(subject) / "judge.json").exists():
        raise JudgecError(f"{subject} is a judge.", "Name its data too: `judgec gate JUDGE DATA`.")
    return subject


def _judged(judge_name: str, data: str, reading: DataOptions, output: Path | None) -> Iterator[dict[str, Any]]:
    from judgec.data import open_results
    from judgec.judges_library.search import load
    from judgec.spec.results import result_row

    with load(judge_name) as judge, ExitStack() as stack:
        rows = open_data(data, reading)
        writer = stack.enter_context(open_results(output, inputs=rows.paths)) if output else None
        for row, result in judge.run(rows):
            line = result_row(row.id, result, judge.stamp)
            if writer:
                writer.write(line)
            yield line
