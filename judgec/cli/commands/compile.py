from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.data_options import data_options
from judgec.cli.escalation_options import dry_run_option
from judgec.cli.label_options import label_options
from judgec.cli.model_options import ModelOptions, model_options
from judgec.cli.report_options import check_html, html_option
from judgec.cli.rubric_argument import RubricCommand
from judgec.reports.console import Terminal, say, tell


@click.command(cls=RubricCommand)
@click.argument("rubric")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder for the judge.")
@click.option(
    "--data", metavar="FILE", help="Real rows. With labels, programs are taught, fitted and measured on them."
)
@label_options
@click.option(
    "--sample", type=click.IntRange(1), metavar="N", help="Use N of the rows. Without --target, the model labels them."
)
@click.option("--rounds", type=click.IntRange(0, 20), help="The most rounds of counterexamples. [default: 3]")
@click.option("--resist", is_flag=True, help="Keep only programs and weights on which tricks gain little.")
@click.option("--no-bundled", is_flag=True, help="Try none of the bundled judges' programs.")
@click.option("--keep-all", is_flag=True, help="Keep a criterion's programs though the labels do not prove them.")
@click.option(
    "--issues", type=click.Path(path_type=Path), help="Show the writer the types in this report of `judgec issues`."
)
@click.option("--reuse", metavar="JUDGE", help="Keep its programs for unchanged criteria. [default: the judge in -o]")
@click.option("--fresh", is_flag=True, help="Reuse nothing.")
@click.option("--programs", type=click.IntRange(1, 8), default=3, show_default=True, help="For each proxy criterion.")
@click.option("--repairs", type=click.IntRange(0, 8), default=2, show_default=True, help="For each failing program.")
@click.option("--no-grammar", is_flag=True, help="Have the model write even the programs that the grammar could.")
@click.option(
    "--entailment",
    is_flag=False,
    flag_value="default",
    metavar="[NAME]",
    help="Check support by the context with a local model: the default, or one from the hub or a folder.",
)
@html_option
@dry_run_option
@model_options
@data_options
def command(
    rubric: str, output: Path, no_grammar: bool, no_bundled: bool, model: ModelOptions, reading: Reading, **options: Any
) -> None:
    """Compile RUBRIC, a file or a sentence, into a judge.

    To replace an LLM judge, add --data with --model and --sample, or with your own labels in --target.
    """
    from judgec.api.compiling import CompiledJudge, compile

    check_html(options["html"])
    options |= {"model": model.name, **model.settings, **vars(reading)}
    with Terminal() as terminal:
        judge = compile(rubric, output, grammar=not no_grammar, bundled=not no_bundled, listener=terminal, **options)
    if not isinstance(judge, CompiledJudge):
        tell(judge)
        return
    judge.show()
    say("compiled" if judge.manifest.programs else "saved", f"{output} ({judge.hash[:12]})")
    if not judge.manifest.programs:
        say("next", f"judgec run {output} DATA --model MODEL")
    elif judge.card and judge.card.overall.saved:
        say("next", f"judgec run {output} DATA --model MODEL --agreement 0.95 -o results.jsonl")
    else:
        say("next", f"judgec audit {output}, then judgec run {output} DATA")
