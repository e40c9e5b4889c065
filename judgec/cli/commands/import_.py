from pathlib import Path

import click

from judgec.api.arguments import Reading
from judgec.cli.data_options import data_options
from judgec.reports.console import Terminal


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The folder for the judge.")
@click.option("--data", metavar="FILE", help="Freeze each program's scale on these rows, not on the built-in probes.")
@data_options
def command(paths: tuple[Path, ...], output: Path, data: str | None, reading: Reading) -> None:
    """Make a judge of files that define judging_function(query, response)."""
    from judgec.compiler.foreign import import_programs
    from judgec.reports.console import say
    from judgec.spec.folder import check_replaceable, write_folder

    check_replaceable(output)
    bundle, refused, failing = import_programs(
        paths, output.resolve().name, reading.open(data, Terminal()) if data else None
    )
    write_folder(bundle, output)
    for path, why in refused.items():
        say("warning", f"{path} was left out. {why}")
    for file, why in failing.items():
        say("warning", f"{output / file} fails on some responses: {why}")
    count, scaled_on = len(bundle.sources), bundle.manifest.provenance["scaled_on"]
    say("imported", f"{count} of {count + len(refused)} programs into {output}, scaled on {scaled_on}.")
    say("next", f"judgec audit {output}")
