from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading, opened_judge
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.reports.console import Terminal
from judgec.spec.errors import JudgecError


@click.command()
@click.argument("judge_name", metavar="JUDGE")
@click.argument("data")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .jsonl or .parquet file.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0.5, 1),
    default=0.6,
    show_default=True,
    help="Drop a pair whose winner is less likely than this. 0.5 drops only ties.",
)
@click.option(
    "--style",
    type=click.Choice(["standard", "conversational"]),
    help="Plain texts, or chat messages. By default, as the first prompt is.",
)
@click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
@run_code_option
@data_options
def command(
    judge_name: str,
    data: str,
    output: Path | None,
    min_confidence: float,
    style: Any,
    workers: int,
    run_code: bool,
    reading: Reading,
) -> None:
    """Turn candidate responses into chosen/rejected data that TRL loads."""
    from judgec.data import open_results
    from judgec.reports.label_view import print_labels
    from judgec.training.preferences import LabelReport, label_rows

    if output and {".csv", ".tsv"} & {suffix.lower() for suffix in output.suffixes[-2:]}:
        raise JudgecError("A spreadsheet cannot hold training text unchanged.", "Write .jsonl or .parquet.")
    report = LabelReport()
    with opened_judge(judge_name, workers, run_code=run_code) as judge:
        rows = reading.open(data, Terminal())
        with open_results(output, inputs=[*rows.paths, Path(judge_name)]) as writer:
            for pair in label_rows(judge, rows, report, min_confidence=min_confidence, style=style):
                writer.write(pair)
            print_labels(judge, report)
            if not report.kept:
                remedy = "Give each prompt responses that the judge can tell apart, or lower --min-confidence."
                raise JudgecError("No pair was kept.", remedy)
