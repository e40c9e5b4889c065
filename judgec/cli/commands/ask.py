from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.data_options import data_options
from judgec.cli.escalation_options import crowd_options, dry_run_option
from judgec.cli.model_options import ModelOptions, model_options
from judgec.cli.rubric_argument import RubricCommand
from judgec.reports.console import Terminal, tell
from judgec.spec.errors import JudgecError

_FILE = click.Path(path_type=Path)


@click.command(cls=RubricCommand)
@click.argument("rubric")
@click.argument("data")
@click.option("-o", "--output", type=_FILE, help="A .jsonl, .csv or .parquet file for results.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Judge only N rows, spread over the prompts.")
@click.option("--mode", type=click.Choice(["direct", "crowd"]), default="direct", show_default=True)
@click.option("--majority", type=click.IntRange(1, 64), metavar="N", help="Judge N times, and take the majority.")
@click.option("--aggregate", type=click.IntRange(2, 64), metavar="N", help="Judge N times, then once from them all.")
@click.option("--reasons", is_flag=True, help="Add the model's reasoning to every row.")
@click.option("--export-reasoning", type=_FILE, help="Chats that teach a small judge the reasoning on each pair.")
@click.option("--export-best", type=_FILE, help="Chats of each prompt with its best response, for fine-tuning.")
@dry_run_option
@model_options
@crowd_options
@data_options
def command(rubric: str, data: str, output: Path | None, model: ModelOptions, reading: Reading, **options: Any) -> None:
    """Judge with an LLM. RUBRIC is a rubric file, a sentence, or a judge whose criteria to use."""
    from judgec.api.asking import Asked, ask

    options |= {"model": model.name, **model.settings, **vars(reading)}
    with Terminal() as terminal:
        asked = ask(rubric, data, output=output or "-", keep=False, listener=terminal, **options)
    if not isinstance(asked, Asked):
        return tell(asked)
    asked.show()
    asked.model.budget.check()
    if asked.tally.rows and asked.tally.statuses["error"] == asked.tally.rows:
        raise JudgecError(
            "Every row failed.", "Read the errors above. If replies are unreadable, use a stronger model."
        )
    return None
