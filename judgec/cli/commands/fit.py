import os
from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.cli.label_options import label_options
from judgec.reports.console import Terminal


@click.command()
@click.argument("judge_name", metavar="JUDGE")
@click.argument("data")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder for the new judge.")
@label_options
@click.option(
    "--method",
    type=click.Choice(["supervised", "label-model", "majority"]),
    help="[default: supervised if there are labels, else label-model]",
)
@click.option("--faster", is_flag=True, help="Give up a little accuracy to drop slow programs. Needs labels.")
@click.option("--keep-all", is_flag=True, help="Prune no program, as when the data lacks the faults they look for.")
@click.option("--resist", is_flag=True, help="Give up accuracy, where need be, so that tricks gain little.")
@click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
@run_code_option
@data_options
def command(judge_name: str, data: str, output: Path, reading: Reading, **options: Any) -> None:
    """Learn a judge's weights, with or without labels. Pass/fail labels also fit its pass mark."""
    # As NumPy loads, its idle threads would spin for a tenth of a second each.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    from judgec.api.fitting import fit

    with Terminal() as terminal:
        fitted = fit(judge_name, data, output=output, listener=terminal, **options, **vars(reading))
    fitted.show()
    terminal.say("fitted", f"{output} ({fitted.hash[:12]})")
