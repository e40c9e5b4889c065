from pathlib import Path
from typing import TYPE_CHECKING

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.cli.label_options import label_options
from judgec.spec.errors import JudgecError

if TYPE_CHECKING:
    from judgec.evaluation.fitting import Method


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
@click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
@data_options
def command(
    judge_name: str,
    data: str,
    output: Path,
    target: str | None,
    labels_from: Path | None,
    method: "Method | None",
    faster: bool,
    keep_all: bool,
    workers: int,
    reading: DataOptions,
) -> None:
    """Learn a judge's weights, with or without labels."""
    from judgec.evaluation.fitting import fit
    from judgec.evaluation.observed import observe
    from judgec.evaluation.truth import Truth
    from judgec.judges_library.search import load
    from judgec.reports.console import progress, say
    from judgec.reports.eval_view import print_fit
    from judgec.spec.folder import check_replaceable, write_folder

    if faster and keep_all:
        raise click.UsageError("--faster prunes programs, so it cannot go with --keep-all.")
    check_replaceable(output)
    truth = Truth(target, labels_from)
    with load(judge_name, workers=workers) as judge, progress("Judging") as advance:
        rows = open_data(data, reading, strict_labels=method in (None, "supervised") and not (target or labels_from))
        observed = observe(judge, rows, truth, timed=faster, advance=lambda done: advance(done, rows.total))
    if (target or labels_from or faster) and not any(each.ratings for each in observed):
        raise JudgecError(
            f"No row of {rows.name} has a label in {truth.name or 'label'}.", "Check --target and the ids."
        )
    if failed := [each for each in observed if each.result.status == "error"]:
        say(
            "warning",
            f"{len(failed)} rows failed and were left out. Row {failed[0].row.id}: {failed[0].result.errors[0]}",
        )
    fitted = fit(judge.bundle, observed, method=method, target=truth.name, faster=faster, prune=not keep_all)
    write_folder(fitted.bundle, output)
    print_fit(judge.bundle, fitted)
    say("fitted", f"{output} ({fitted.bundle.hash[:12]})")
