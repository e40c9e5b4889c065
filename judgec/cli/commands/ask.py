from contextlib import ExitStack
from pathlib import Path

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.cli.escalation_options import CrowdOptions, crowd_options, dry_run_option
from judgec.cli.model_options import ModelOptions, model_options, using_model
from judgec.spec.errors import JudgecError

_FILE = click.Path(path_type=Path)


@click.command()
@click.argument("rubric")
@click.argument("data")
@click.option("-o", "--output", type=_FILE, help="A .jsonl, .csv or .parquet file for results.")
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
def command(
    rubric: str,
    data: str,
    output: Path | None,
    mode: str,
    majority: int | None,
    aggregate: int | None,
    reasons: bool,
    export_reasoning: Path | None,
    export_best: Path | None,
    dry_run: bool,
    model: ModelOptions,
    crowd: CrowdOptions,
    reading: DataOptions,
) -> None:
    """Judge with an LLM. RUBRIC is a rubric file, a sentence, or a judge whose criteria to use."""
    from judgec.data import open_results
    from judgec.judging.tally import Tally
    from judgec.reports.llm_views import print_asked, print_estimate
    from judgec.teacher.direct import Direct
    from judgec.teacher.method import Judged, estimate, judge_rows
    from judgec.teacher.standard import Standard

    if bool(majority) + bool(aggregate) + (mode == "crowd") > 1:
        raise JudgecError("--majority, --aggregate and --mode crowd are three different methods.", "Choose one.")
    outputs = [path.resolve() for path in (output, export_reasoning, export_best) if path]
    if len(set(outputs)) < len(outputs):
        raise JudgecError("Two outputs name the same file.", "Give each its own.")
    standard = Standard.read(rubric)
    rows = open_data(data, reading)
    if rows.shape == "single" and (export_reasoning or export_best):
        raise JudgecError(
            f"{rows.name} has single responses, and exports come from comparisons.", "Give pairs or groups."
        )
    inputs = [*rows.paths, *standard.paths]
    tally, flipped = Tally(), 0
    with using_model(model) as llm, ExitStack() as files:
        direct = Direct(llm, standard, majority or aggregate or 1, bool(aggregate), reasons)
        method = crowd.open(llm, standard, reasons=reasons) if mode == "crowd" else direct
        if dry_run:
            print_estimate(estimate((row, method.judge(row), method.calls(row)) for row in rows))
            return
        stamp = {"decided_by": "llm", "model": llm.name, "mode": mode, **standard.stamp}
        results = files.enter_context(open_results(output, inputs=inputs))
        wanted = ((export_reasoning, Judged.reasoning_chats), (export_best, Judged.best_chats))
        exports = [(files.enter_context(open_results(path, inputs=inputs)), chats) for path, chats in wanted if path]
        for judged in judge_rows(method, rows):
            results.write(judged.to_row(stamp))
            for export, chats in exports:
                for chat in chats(judged):
                    export.write(chat)
            tally.add(judged.row.id, judged.result)
            flipped += judged.notes.get("orders_agree") is False
    print_asked(tally, flipped)
    llm.budget.check()
    if tally.rows and tally.statuses["error"] == tally.rows:
        raise JudgecError(
            "Every row failed.", "Read the errors above. If replies are unreadable, use a stronger model."
        )
