from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.data_options import data_options
from judgec.reports.console import Terminal

_POSITIVE = click.FloatRange(0, min_open=True)


@click.command(context_settings={"show_default": True})
@click.argument("data")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder for the model.")
@click.option("--base", required=True, metavar="NAME_OR_FOLDER", help="The Hugging Face model to start from.")
@click.option("--epochs", type=_POSITIVE, default=1.0, help="Passes over the data.")
@click.option("--learning-rate", type=_POSITIVE, default=2e-5, help="Smaller models need more.")
@click.option("--batch-size", type=click.IntRange(1), default=8, help="Pairs in each step.")
@click.option("--max-length", type=click.IntRange(16), default=512, help="Tokens of prompt and response; more are cut.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="For the order of pairs and the new layer.")
@data_options
def command(data: str, output: Path, reading: Reading, **training: Any) -> None:
    """Train a reward model on labelled pairs, such as those of `judgec label`."""
    from judgec.reports.console import say
    from judgec.training.distill import Training, distill

    trained = distill(reading.open(data, Terminal(), strict_labels=True), output, Training(**training))
    say("trained", f"{output} on {trained.pairs:,} pairs; mean loss {trained.loss:.3f}, where guessing gives 0.693")
    if trained.skipped:
        say("note", f"Skipped {trained.skipped:,} rows that were tied, unlabelled, unreadable or not pairs.")
    if trained.cut:
        say(
            "note", f"In {trained.cut:,} pairs a response was cut to fit.", "Raise --max-length to train on more of it."
        )
    say("next", f"judgec eval {output} OTHER_DATA")
