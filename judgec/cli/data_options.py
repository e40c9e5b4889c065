"""The options that say how to read DATA, shared by every command that takes it.

@click.command()
@click.argument("data")
@data_options
def command(data: str, reading: Reading) -> None:
    rows = reading.open(data, Terminal())
"""

import functools
from collections.abc import Callable
from typing import Any

import click

from judgec.api.arguments import Reading


def _assignments(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """ "a=b,c=d" as a dict. A comma with no "=" after it is part of the value."""
    parsed: dict[str, str] = {}
    for value in values:
        key = None
        for piece in value.split(","):
            if "=" in piece:
                key, _, assigned = (part.strip() for part in piece.partition("="))
                parsed[key] = assigned
            elif key is None:
                raise click.BadParameter(f"write it as {option.metavar}, not {value!r}.")
            else:
                parsed[key] += f",{piece}"
    return parsed


_OPTIONS = (
    click.option(
        "--map",
        "mapping",
        multiple=True,
        metavar="ROLE=COLUMN",
        callback=_assignments,
        help="Which column holds the prompt, response, response_a, label and so on. May be repeated.",
    ),
    click.option(
        "--labels",
        multiple=True,
        metavar="VALUE=SIDE",
        callback=_assignments,
        help="What the labels mean, as in 1=a,2=b,0=tie. Numbers are never guessed.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option("--encoding", metavar="NAME", help="The data's encoding, if the detected one is wrong."),
    click.option("--versus", metavar="FILE", help="A second file of outputs: the data is side a, this is side b."),
    click.option("--pair-by", type=click.Choice(["id", "prompt"]), help="How --versus matches rows."),
    click.option("--prompts", metavar="FILE", help="Prompts for outputs that carry only an id, such as a batch's."),
    click.option(
        "--turns",
        type=click.Choice(["last", "all"]),
        default="last",
        show_default=True,
        help="The assistant turns whose text is judged. With all, a criterion gets its worst turn's score.",
    ),
)


def data_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options, and passes them to the command as one argument, `reading`."""

    @functools.wraps(command)
    def with_reading(*args: Any, **options: Any) -> Any:
        reading = Reading(**{name: options.pop(name) for name in Reading.__dataclass_fields__})
        return command(*args, reading=reading, **options)

    for option in reversed(_OPTIONS):
        option(with_reading)
    return with_reading
