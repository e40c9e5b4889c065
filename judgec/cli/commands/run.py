import time
from pathlib import Path

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.runtime.sandbox import DEFAULT_LIMITS, Limits
from judgec.spec.errors import JudgecError
from judgec.spec.results import result_row


@click.command()
@click.argument("judge_name", metavar="JUDGE")
@click.argument("data")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .jsonl, .csv or .parquet file for results.")
@click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
@click.option("--reasons", is_flag=True, help="Add what each program said, and why, to every row.")
@click.option("--profile", is_flag=True, help="Show the time that each program takes.")
@click.option(
    "--cpu-seconds",
    type=click.FloatRange(0.01, 3600),
    default=DEFAULT_LIMITS.cpu_seconds,
    show_default=True,
    help="The time one program may take on one response.",
)
@data_options
def command(
    judge_name: str,
    data: str,
    output: Path | None,
    workers: int,
    reasons: bool,
    profile: bool,
    cpu_seconds: float,
    reading: DataOptions,
) -> None:
    """Score single responses, pairs or groups, as the data's shape says."""
    from judgec.data import open_results
    from judgec.judges_library.search import load
    from judgec.judging.tally import Tally
    from judgec.reports.console import progress
    from judgec.reports.run_view import print_profile, print_run

    started = time.perf_counter()
    tally = Tally()
    with load(judge_name, workers=workers, limits=Limits(cpu_seconds)) as judge:
        rows = open_data(data, reading)
        with open_results(output, inputs=[*rows.paths, Path(judge_name)]) as results, progress("Judging") as advance:
            for row, outcomes in judge.outcomes(rows, reasons=reasons, timed=profile):
                result = judge.combiner.result(row, [judge.combiner.score(each, reasons=reasons) for each in outcomes])
                results.write(result_row(row.id, result, judge.stamp))
                tally.add(row.id, result)
                tally.add_times(outcomes)
                advance(tally.rows, rows.total)
        print_run(judge, tally, time.perf_counter() - started)
        if profile:
            print_profile(judge, tally)
    if tally.rows and tally.statuses["error"] == tally.rows:
        raise JudgecError("Every row failed.", f"Read the errors above, or run `judgec audit {judge_name}`.")
