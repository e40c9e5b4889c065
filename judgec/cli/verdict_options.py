"""The arguments of commands that study verdicts, whether a judge gives them now or they were recorded."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judgec.cli.data_options import DataOptions, open_data

if TYPE_CHECKING:
    from judgec.evaluation.observed import Observed
    from judgec.evaluation.truth import Truth
    from judgec.spec.bundle import Bundle


@dataclass(frozen=True)
class VerdictSource:
    data: str
    judge: str | None
    results: Path | None
    column: str | None
    workers: int

    def observe(self, reading: DataOptions, truth: "Truth") -> "tuple[str, Bundle | None, list[Observed]]":
        """The judge's name, its content if it is made of programs, and every row with its verdict and label."""
        from judgec.evaluation.observed import Observed, from_column, from_results, observe
        from judgec.judges_library.search import load
        from judgec.reports.console import progress
        from judgec.training.distill import is_reward_model, score_rows

        rows = open_data(self.data, reading, strict_labels=not truth.name)
        if self.judge and not is_reward_model(Path(self.judge)):
            with load(self.judge, workers=self.workers) as judge, progress("Judging") as advance:
                observed = observe(judge, rows, truth, advance=lambda done: advance(done, rows.total))
            return judge.name, judge.bundle, observed
        if self.judge:
            name, judged = Path(self.judge).name, score_rows(Path(self.judge), rows)
        elif self.results:
            name, judged = self.results.name, from_results(self.results, rows)
        else:
            name, judged = str(self.column), from_column(str(self.column), rows)
        return name, None, [Observed(row, result, truth.of(row)) for row, result in judged]


def verdict_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds [JUDGE] DATA, --results, --column and --workers, and passes them as one argument, `source`."""

    @click.argument("paths", metavar="[JUDGE] DATA", nargs=-1, required=True)
    @click.option(
        "--results",
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Take the verdicts from a file that `run` or `ask` wrote, joined by id.",
    )
    @click.option(
        "--column", metavar="FIELD", help="Take the verdicts from a field of the data, such as an LLM's scores."
    )
    @click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
    @functools.wraps(command)
    def gathered(paths: tuple[str, ...], results: Path | None, column: str | None, workers: int, **rest: Any) -> Any:
        *judges, data = paths
        if len(judges) + bool(results) + bool(column) != 1:
            raise click.UsageError("Give DATA, and just one of JUDGE, --results and --column.")
        return command(source=VerdictSource(data, judges[0] if judges else None, results, column, workers), **rest)

    return gathered
