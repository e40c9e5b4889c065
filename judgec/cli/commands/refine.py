from pathlib import Path

import click

from judgec.api.arguments import Reading, needed, opened_model
from judgec.cli.data_options import data_options
from judgec.cli.escalation_options import dry_run_option
from judgec.cli.label_options import label_options
from judgec.cli.model_options import ModelOptions, model_options
from judgec.reports.console import Terminal, tell
from judgec.spec.errors import JudgecError

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("judge_name", metavar="JUDGE")
@click.argument("data")
@click.option("-o", "--output", type=_PATH, help="A folder for the new judge. [default: a new version in your library]")
@label_options
@click.option("--issues", "issues_file", type=_PATH, help="Start from this JSON report of `judgec issues`.")
@click.option("--mistakes", type=click.IntRange(1), default=40, show_default=True, help="The most that are read.")
@click.option("--criteria", type=click.IntRange(1, 20), default=5, show_default=True, help="The most that are tried.")
@click.option("--programs", type=click.IntRange(1, 8), default=2, show_default=True, help="For each proxy criterion.")
@click.option("--repairs", type=click.IntRange(0, 8), default=2, show_default=True, help="For each failing program.")
@click.option("--rounds", type=click.IntRange(0, 20), default=3, show_default=True, help="Of counterexamples.")
@dry_run_option
@model_options
@data_options
def command(
    judge_name: str,
    data: str,
    output: Path | None,
    target: str | None,
    labels_from: Path | None,
    issues_file: Path | None,
    mistakes: int,
    criteria: int,
    programs: int,
    repairs: int,
    rounds: int,
    dry_run: bool,
    model: ModelOptions,
    reading: Reading,
) -> None:
    """Turn a judge's mistakes into new criteria and programs, and keep those that help on unseen rows."""
    from judgec.compiler.teaching.refine import Refiner
    from judgec.evaluation.labelled_set import LabelledSet
    from judgec.judges_library.search import add, find, load
    from judgec.judging.inputs import check_can_change
    from judgec.reports.console import say
    from judgec.reports.refine_view import print_refinement
    from judgec.spec.folder import check_replaceable, slug, write_folder
    from judgec.teacher.issue_report import read_report

    if output:
        check_replaceable(output)
        if output.exists() and output.samefile(find(judge_name).path):
            raise JudgecError(f"The output {output} would overwrite the judge being refined.", "Name another folder.")
    issues = read_report(issues_file) if issues_file else None
    labelled = LabelledSet.read(reading.open(data, Terminal(), strict_labels=True), target, labels_from)
    with load(judge_name) as judge, Terminal() as terminal, opened_model(model.name, model.settings, terminal) as llm:
        check_can_change(judge.bundle)
        refiner = Refiner(judge, needed(llm), mistakes, criteria, programs, repairs, rounds, terminal)
        if dry_run:
            tell(refiner.estimate(labelled, issues=issues))
            return
        refinement = refiner.refine(labelled, issues=issues)
    print_refinement(refinement)
    if refinement.bundle is judge.bundle:
        say("unchanged", "Nothing new helped, so nothing was written.")
        return
    if not refinement.gain or refinement.gain.low is None or refinement.gain.low <= 0:
        say("warning", "The last rows do not confirm the gain.", "Check with `judgec eval` on more labelled rows.")
    if output:
        write_folder(refinement.bundle, output)
    name, is_in_library, _ = judge.name.partition("@")
    made = output or add(refinement.bundle, name if is_in_library else slug(name) or "judge").label
    say("refined", f"{made} ({refinement.bundle.hash[:12]})")
    say("next", f"judgec audit {made}, then judgec diff {judge_name} {made} --data {data}")
