"""The options of every command that can use a model."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

_POSITIVE = click.IntRange(min=1)
_OPTIONS: dict[str, dict[str, Any]] = {
    "base_url": {"metavar": "URL", "help": "The model's server. [default: OPENAI_BASE_URL, else OpenAI]"},
    "max_calls": {"type": click.IntRange(min=0), "metavar": "N", "help": "Make at most N calls. Retries do not count."},
    "max_tokens": {"type": click.IntRange(min=0), "metavar": "N", "help": "Stop calling once N tokens are spent."},
    "concurrency": {"type": _POSITIVE, "metavar": "N", "help": "Calls at a time. [default: 4]"},
    "reply_tokens": {"type": _POSITIVE, "metavar": "N", "help": "Limit each reply to N tokens."},
    "token_field": {
        "type": click.Choice(["max_tokens", "max_completion_tokens"]),
        "help": "The field that carries --reply-tokens.",
    },
    "timeout": {
        "type": click.FloatRange(min=0, min_open=True),
        "metavar": "SECONDS",
        "help": "How long to wait for the whole of one reply. [default: 600]",
    },
    "retries": {"type": click.IntRange(min=0), "metavar": "N", "help": "Retries of a failed call. [default: 3]"},
    "batch_model": {"metavar": "NAME", "help": "The model named in the request files of files:DIR."},
    "no_temperature": {"is_flag": True, "default": None, "help": "Send no temperature: reasoning models refuse one."},
    "refresh": {"is_flag": True, "default": None, "help": "Ask again, in place of using cached replies."},
}


@dataclass(frozen=True)
class ModelOptions:
    """`name` is None when no model was named; `settings` are keyword arguments of `open_model`."""

    name: str | None
    settings: dict[str, Any]


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --model and its companions, and passes them to the command as one argument, `model: ModelOptions`."""

    @functools.wraps(command)
    def gathered(*args: Any, model: str | None, **kwargs: Any) -> Any:
        settings = {name: value for name in _OPTIONS if (value := kwargs.pop(f"model_{name}")) is not None}
        return command(*args, model=ModelOptions(model, settings), **kwargs)

    decorated: Callable[..., Any] = gathered
    for name, details in reversed(_OPTIONS.items()):
        decorated = click.option(f"--{name.replace('_', '-')}", f"model_{name}", **details)(decorated)
    model_help = "A model on an OpenAI-compatible server, hf:NAME_OR_FOLDER, or files:DIR."
    return click.option("--model", metavar="MODEL", help=model_help)(decorated)
