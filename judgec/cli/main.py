"""The entry point: finds commands, and turns expected failures into messages and exit codes."""

import gc
import importlib
import io
import os
import pkgutil
import sys
import warnings
from typing import Any

import click

from judgec.cli import commands
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.wording import speaking_of_flags

INTERRUPTED = 130


class LazyCommands(click.Group):
    """Loads only the command that was asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                command: click.Command = importlib.import_module(f"{commands.__name__}.{module.name}").command
                return command
        return None

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A pipe on Windows, or a bare locale, would otherwise fail on the first accent.
            sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
        try:
            with warnings.catch_warnings(), speaking_of_flags():
                warnings.simplefilter("default", JudgecWarning)
                warnings.showwarning = lambda message, *_, **__: _say("warning", str(message))
                return super().invoke(ctx)
        except JudgecError as error:
            _say("waiting" if error.exit_code == 3 else "error", error.message, error.remedy)
            ctx.exit(error.exit_code)
        except BrokenPipeError:
            # Python flushes standard output again on exit, and would complain then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            _say("error", f"{where}{error.strerror or error}.", "Check the path, its permissions and the free space.")
            ctx.exit(2)
        except KeyboardInterrupt:
            _say("stopped", "Interrupted.")
            ctx.exit(INTERRUPTED)


def _say(level: str, message: str, remedy: str = "") -> None:
    from judgec.reports.console import say

    say(level, message, remedy)


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="judgec")
def main() -> None:
    """Compile a rubric into small Python judges, then run, audit and measure them offline."""
    # Rows and results make no cycles, and the collector would walk all that are held again and again.
    gc.set_threshold(100_000)
