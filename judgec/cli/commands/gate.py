import os
import sys
from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.reports.console import Terminal

_SHARE = click.FloatRange(0, 1)
_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command(context_settings={"show_default": True})
@click.argument("subject", metavar="RESULTS | JUDGE")
@click.argument("data", required=False)
@click.option("--min-pass-rate", type=_SHARE, help="The lowest share of rows that pass. “Cannot tell” is not a pass.")
@click.option("--min-score", type=_SHARE, help="The lowest mean score; for pairs, the lowest win rate of side a.")
@click.option("--min-row-score", type=_SHARE, help="The lowest score of any one row.")
@click.option("--max-broken-rules", type=click.IntRange(0), help="The most rows that may break a must/never rule.")
@click.option("--baseline", type=click.Path(path_type=Path), help="Earlier results of the same judge, paired by id.")
@click.option("--tolerance", type=_SHARE, default=0.0, help="The drop from the baseline that does not matter.")
@click.option("--min-coverage", type=_SHARE, default=0.9, help="The lowest share of rows with a score.")
@click.option("--max-errors", type=click.IntRange(0), default=0, help="The most rows that may fail.")
@click.option("--allow-unchecked", is_flag=True, help="Pass although nothing checked some rule.")
@click.option("--allow-unscored", is_flag=True, help="Leave out a criterion whose programs cannot tell.")
@click.option("--pass-mark", type=_SHARE, help="With JUDGE DATA: the lowest score that passes.")
@click.option("--junit", type=_FILE, help="Write JUnit XML here.")
@click.option("--summary", type=_FILE, help="Write a Markdown summary here.")
@click.option("-o", "--output", type=_FILE, help="With JUDGE DATA: keep the results, as a later baseline.")
@run_code_option
@data_options
def command(subject: str, data: str | None, reading: Reading, **options: Any) -> None:
    """Fail CI on a low pass rate or score, a real regression or low coverage.

    Takes the results of `judgec run`, or a judge and data to run it on.
    Exits with 0 on a pass, 1 if the outputs are worse, and 2 if the run is broken.
    """
    from judgec.api.gating import gate
    from judgec.evaluation.gate import EXIT_CODES

    with Terminal() as terminal:
        gated = gate(subject, data, listener=terminal, **options, **vars(reading))
    try:
        gated.show()
    except (BrokenPipeError, SystemExit):
        # A reader that leaves early, such as `head`, must not change the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    raise click.exceptions.Exit(EXIT_CODES[gated.verdict])
