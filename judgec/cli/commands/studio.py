import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from judgec.api.arguments import Reading, opened_model
from judgec.cli.data_options import data_options
from judgec.cli.model_options import ModelOptions, model_options
from judgec.reports.console import Terminal
from judgec.spec.errors import JudgecError


def _scale(context: click.Context, option: click.Parameter, ends: tuple[int, int] | None) -> Any:
    if ends and not (0 <= ends[0] < ends[1] <= min(10, ends[0] + 9)):
        raise click.BadParameter("give up to ten ratings between 0 and 10, as in --scale 1 5.")
    return ends


@click.command()
@click.argument("judge_name", metavar="JUDGE")
@click.argument("data")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .jsonl file of labels, which is continued if it exists. [default: ./NAME.labels.jsonl]",
)
@click.option(
    "--scale",
    nargs=2,
    type=int,
    metavar="LOW HIGH",
    callback=_scale,
    help="Rate single responses. [default: the scale of earlier labels, else pass or fail]",
)
@click.option("--target", metavar="FIELD", help="A field of labels that the data already has; may be dotted.")
@click.option(
    "--held-out",
    "share",
    type=click.FloatRange(0.05, 1),
    default=0.3,
    show_default=True,
    help="The share of prompts that is labelled in random order and never fitted on.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--workers", type=click.IntRange(1, 512), default=1, show_default=True, help="Sandboxed processes.")
@model_options
@data_options
def command(
    judge_name: str,
    data: str,
    output: Path | None,
    scale: tuple[int, int] | None,
    target: str | None,
    share: float,
    port: int,
    no_browser: bool,
    workers: int,
    model: ModelOptions,
    reading: Reading,
) -> None:
    """Label rows, refit, and edit programs, in a local web app. With --model, programs can be rewritten."""
    import webbrowser

    from judgec.judges_library.search import load
    from judgec.judging.inputs import check_can_change
    from judgec.reports.console import say
    from judgec.studio.app import create_app
    from judgec.studio.label_file import LabelFile
    from judgec.studio.pool import gather_pool
    from judgec.studio.server import LOOPBACK, listening
    from judgec.studio.session import Session

    with load(judge_name, workers=workers) as judge, Terminal() as terminal:
        check_can_change(judge.bundle)
        rows = reading.open(data, Terminal())
        file = LabelFile(_labels_path(output, data, rows.paths))
        pool = gather_pool(rows, file.labels, target=target, scale=scale, share=share, bundle=judge.bundle)
        session = Session(judge, pool, file, share=share, listener=terminal)
    with ExitStack() as stack:
        llm = stack.enter_context(opened_model(model.name, model.settings, terminal))
        server = stack.enter_context(listening(create_app(session, llm), port))
        address = f"http://{LOOPBACK}:{server.port}/"
        say("studio", f"{len(pool.rows):,} rows. Labels go to {file.path} as you give them. Ctrl-C ends it.")
        click.echo(address)
        if sys.stdout.isatty() and not no_browser:
            webbrowser.open(address)
        # Werkzeug returns from this on Ctrl-C.
        server.serve_forever()
    say("labels", f"{len(file.labels):,} in {file.path}")
    if session.is_unsaved:
        say("warning", "The judge has changes that were not saved.", f"judgec library add {session.drafts.folder}")


def _labels_path(output: Path | None, data: str, inputs: tuple[Path, ...]) -> Path:
    from judgec.cli.report_options import check_writable
    from judgec.spec.folder import slug

    stem = Path(Path(data).name.removesuffix(".gz")).stem
    path = output or Path(f"{stem if Path(data).exists() and stem else slug(stem) or 'data'}.labels.jsonl")
    if path.suffix.lower() != ".jsonl":
        raise JudgecError(f"Labels are kept as JSON Lines, and {path} is named otherwise.", "End its name in .jsonl.")
    # In a folder of shards, the labels would be read as one more shard the next time.
    if path.resolve() in map(Path.resolve, inputs) or Path(data).resolve() in path.resolve().parents:
        raise JudgecError(f"The labels would go to {path}, which is part of the data.", "Name another file with -o.")
    check_writable(path)
    return path
