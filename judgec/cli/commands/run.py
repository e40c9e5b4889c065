from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.cli.escalation_options import escalation_options
from judgec.cli.model_options import ModelOptions
from judgec.cli.report_options import check_html, html_option
from judgec.reports.console import Terminal, tell
from judgec.runtime.sandbox import DEFAULT_LIMITS
from judgec.spec.errors import JudgecError


@click.command()
@click.argument("judge_name", metavar="JUDGE")
@click.argument("data")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .jsonl, .csv or .parquet file for results.")
@click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
@click.option("--pass-mark", type=click.FloatRange(0, 1), help="The lowest score that passes. [default: the judge's]")
@click.option("--reasons", is_flag=True, help="Add what each program said, and why, to every row.")
@click.option("--profile", is_flag=True, help="Show the time that each program takes.")
@click.option(
    "--cpu-seconds",
    type=click.FloatRange(0.01, 3600),
    default=DEFAULT_LIMITS.cpu_seconds,
    show_default=True,
    help="The time one program may take on one response.",
)
@html_option
@click.option("--resume", is_flag=True, help="Go on from where an interrupted run to -o stopped.")
@click.option(
    "--engine",
    type=click.Choice(["local", "ray"]),
    default="local",
    show_default=True,
    help="With ray, the cluster at RAY_ADDRESS, or a new one of --workers CPUs, reads and judges the rows.",
)
@escalation_options
@run_code_option
@data_options
def command(
    judge_name: str, data: str, output: Path | None, model: ModelOptions, reading: Reading, **options: Any
) -> None:
    """Score single responses, pairs or groups, as the data's shape says.

    With --agreement, a teacher decides as few rows as it takes to certify that rate. Exits 1 if that is not met.
    """
    from judgec.api.running import Run, run

    check_html(options["html"])
    options |= {"model": model.name, **model.settings, **vars(reading)}
    with Terminal() as terminal:
        done = run(judge_name, data, output=output or "-", keep=False, listener=terminal, **options)
    if not isinstance(done, Run):
        tell(done)
        return
    done.show()
    if done.certificate and not done.certificate.is_met:
        raise SystemExit(1)
    if done.tally.rows and done.tally.statuses["error"] == done.tally.rows:
        raise JudgecError("Every row failed.", f"Read the errors above, or run `judgec audit {judge_name}`.")
