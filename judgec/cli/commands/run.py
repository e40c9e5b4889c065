import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.cli.escalation_options import EscalationOptions, escalated, escalation_options
from judgec.cli.long_runs import engine_option, resume_option, run_results
from judgec.runtime.sandbox import DEFAULT_LIMITS, Limits
from judgec.spec.errors import JudgecError
from judgec.spec.results import Result, result_row
from judgec.spec.rows import Row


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
@click.option(
    "--html", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="Also write an HTML report."
)
@resume_option
@engine_option
@escalation_options
@data_options
def command(
    judge_name: str,
    data: str,
    output: Path | None,
    workers: int,
    reasons: bool,
    profile: bool,
    cpu_seconds: float,
    html: Path | None,
    resume: bool,
    engine: str,
    escalation: EscalationOptions,
    reading: DataOptions,
) -> None:
    """Score single responses, pairs or groups, as the data's shape says."""
    from judgec.judges_library.search import load
    from judgec.judging.tally import Tally
    from judgec.reports.console import progress
    from judgec.reports.run_view import print_profile, print_run

    asks_model = escalation.model.name is not None
    if engine == "ray" and (asks_model or profile):
        raise click.UsageError("--model and --profile need --engine local.")
    started = time.perf_counter()
    with load(judge_name, workers=workers, limits=Limits(cpu_seconds)) as judge:
        rows = open_data(data, reading)
        record = None
        if html:
            from judgec.cli.report_options import check_html
            from judgec.reports.html.run_page import RunRecord

            check_html(html)
            record = RunRecord(judge)
        tally = record or Tally()

        def by_programs() -> Iterator[tuple[Row, Result]]:
            # By now the tally holds the rows that an interrupted run finished.
            if engine == "ray":
                from judgec.running.ray_engine import run_on_ray

                yield from run_on_ray(judge, rows, reasons=reasons, skip=tally.rows)
                return
            for row, outcomes in judge.outcomes(islice(rows, tally.rows, None), reasons=reasons, timed=profile):
                tally.add_times(outcomes)
                scores = [judge.combiner.score(each, reasons=reasons) for each in outcomes]
                yield row, judge.combiner.result(row, scores)

        settings = {"reasons": reasons, "resume": resume, "asks_model": asks_model}
        with (
            run_results(output, judge, Path(judge_name), rows, reading, tally, **settings) as results,
            progress("Judging") as advance,
        ):
            for row, result, stamp in escalated(judge, by_programs(), escalation, reading, advance, reasons=reasons):
                results.write(result_row(row.id, result, stamp))
                tally.add(row.id, result)
                if record:
                    record.keep(row, result)
                advance(tally.rows, rows.total)
        print_run(judge, tally, time.perf_counter() - started)
        if profile:
            print_profile(judge, tally)
        if html and record:
            record.write(html, rows.name)
    if tally.rows and tally.statuses["error"] == tally.rows:
        raise JudgecError("Every row failed.", f"Read the errors above, or run `judgec audit {judge_name}`.")
