"""The options with which `run` sends a teacher what programs cannot settle, and those of the crowd method."""

from collections.abc import Callable
from typing import Any

import click

from judgec.cli.model_options import model_options

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_RATE = click.FloatRange(0, 1, min_open=True, max_open=True)

dry_run_option = click.option("--dry-run", is_flag=True, help="Estimate the calls, and make none.")


def all_of(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


crowd_options = all_of(
    click.option(
        "--crowd-size", type=click.IntRange(1, 20), default=8, show_default=True, help="Responses in a crowd."
    ),
    click.option("--crowd-model", multiple=True, metavar="MODEL[@URL]", help="Who writes the crowd. May be repeated."),
    click.option(
        "--crowd-temperature",
        type=click.FloatRange(0, 2),
        multiple=True,
        help="May be repeated. [default: 0.3, 0.7, 1.0]",
    ),
    click.option(
        "--selection",
        type=click.Choice(["criticizing", "random", "praising", "balanced"]),
        default="criticizing",
        show_default=True,
        help="Which comparisons with the crowd the final judge reads.",
    ),
    click.option(
        "--critiques", type=click.IntRange(min=1), default=8, show_default=True, help="The most for a candidate."
    ),
    click.option("--keep-outcomes", is_flag=True, help="Leave their verdicts in those comparisons."),
)

escalation_options = all_of(
    click.option("--agreement", type=_RATE, help="Certify that this share of the verdicts equals the teacher's."),
    click.option("--risk", type=_RATE, help="The chance that --agreement is not met. [default: 0.1]"),
    click.option("--replay", metavar="FIELD", help="Take the teacher's verdicts from this field, in place of --model."),
    click.option("--seed", type=click.IntRange(0), help="For the rows that --agreement draws. [default: 0]"),
    click.option("--calibrate", metavar="FILE", help="Meet --agreement by a threshold from these labelled pairs."),
    model_options,
    click.option(
        "--escalate",
        type=click.Choice(["criteria", "abstentions", "doubts"]),
        multiple=True,
        help="What goes to the model. May be repeated. [default: all three]",
    ),
    click.option(
        "--escalate-to", type=click.Choice(["direct", "crowd"]), help="How it decides pairs. [default: direct]"
    ),
    click.option("--escalate-share", type=click.FloatRange(0, 1), help="Send at most this share, most doubtful first."),
    click.option(
        "--confidence",
        type=click.FloatRange(0.5, 1),
        help="Verdicts less sure than this are doubtful. [default: 0.65 for pairs, 0.8 for single responses]",
    ),
    dry_run_option,
    crowd_options,
)
