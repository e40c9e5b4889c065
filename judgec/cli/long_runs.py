"""The options of `run` for long jobs: going on after a stop, and spreading over a Ray cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judgec.cli.data_options import DataOptions

if TYPE_CHECKING:
    from judgec.data import ResultWriter, RowSource
    from judgec.judging.judge import Judge
    from judgec.judging.tally import Tally

resume_option = click.option("--resume", is_flag=True, help="Go on from where an interrupted run to -o stopped.")
engine_option = click.option(
    "--engine",
    type=click.Choice(["local", "ray"]),
    default="local",
    help="With ray: judge on the cluster at RAY_ADDRESS, or else on a local one of --workers CPUs.",
)


@contextmanager
def run_results(
    output: Path | None,
    judge: "Judge",
    judge_path: Path,
    rows: "RowSource",
    reading: DataOptions,
    tally: "Tally",
    *,
    reasons: bool,
    resume: bool,
    asks_model: bool,
) -> Iterator["ResultWriter"]:
    """The writer of a run's results. On entry, `tally` holds the rows that an earlier run finished."""
    from judgec.data import open_results
    from judgec.running.resume import resumable_results

    if asks_model:
        # A budget is shared out over all the rows, so such a run starts over; its cache keeps the paid replies.
        with open_results(output, inputs=[*rows.paths, judge_path]) as writer:
            yield writer
        return
    identity = {"judge": judge.stamp, "options": [reasons, judge.limits, vars(reading)]}
    with resumable_results(output, rows, identity, inputs=[judge_path], resume=resume, on_earlier=tally.add) as writer:
        if resume:
            from judgec.reports.console import say

            say("resuming", f"after {tally.rows:,} rows" if tally.rows else "from the start: no rows were kept")
        yield writer
