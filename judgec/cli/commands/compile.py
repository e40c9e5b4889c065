from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.cli.model_options import ModelOptions, model_options, using_model


@click.command()
@click.argument("rubric")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder for the judge.")
@click.option("--data", metavar="FILE", help="Real rows to show the model and to try its programs on.")
@click.option("--reuse", metavar="JUDGE", help="Keep its programs for unchanged criteria. [default: the judge in -o]")
@click.option("--fresh", is_flag=True, help="Reuse nothing.")
@click.option("--programs", type=click.IntRange(1, 8), default=3, show_default=True, help="For each proxy criterion.")
@click.option("--repairs", type=click.IntRange(0, 8), default=2, show_default=True, help="For each failing program.")
@click.option("--no-grammar", is_flag=True, help="Have the model write even the programs that the grammar could.")
@model_options
@data_options
def command(
    rubric: str,
    output: Path,
    data: str | None,
    reuse: str | None,
    fresh: bool,
    programs: int,
    repairs: int,
    no_grammar: bool,
    model: ModelOptions,
    reading: DataOptions,
) -> None:
    """Compile RUBRIC, a file or a sentence, into a judge."""
    from judgec.compiler.api import as_rubric, check_edits_survive, previous_judge
    from judgec.compiler.pipeline import Compiler
    from judgec.judges_library.search import find
    from judgec.reports.console import console, say
    from judgec.reports.plan_view import print_gaps, print_plan
    from judgec.spec.folder import write_folder

    parsed = as_rubric(rubric)
    replaced = previous_judge(output)
    previous = None if fresh else find(reuse).bundle if reuse else replaced
    if not model.name and (data or no_grammar):
        say("note", "--data and --no-grammar matter only with --model.")
    rows = open_data(data, reading) if data else None
    with using_model(model) if model.name else nullcontext() as opened:
        compiler = Compiler(opened, programs, repairs, not no_grammar, lambda step: say("compiling", step))
        bundle, reused, rejections = compiler.compile(parsed, data=rows, previous=previous)
    for criterion, why in rejections:
        say("rejected", f"a program for {criterion!r}. {why}")
    print_plan(console(), bundle, reused)
    if counts := sum(map(Counter[str], bundle.manifest.provenance["synthesis"].values()), Counter[str]()):
        say("programs", ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("accepted", "repaired", "rejected")))
    print_gaps(bundle)
    if replaced and not fresh:
        check_edits_survive(replaced, bundle, output)
    write_folder(bundle, output)
    if replaced and replaced.manifest.voting.rows:
        say(
            "note", "The judge that was there had fitted weights; this one has the rubric's.", "Run `judgec fit` again."
        )
    say("compiled", f"{output} ({bundle.hash[:12]})")
    say("next", f"judgec audit {output}, then judgec run {output} DATA")
