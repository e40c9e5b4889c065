import json

import click

from judgec.cli.data_options import DataOptions, data_options, open_data


@click.command()
@click.argument("before", metavar="A")
@click.argument("after", metavar="B")
@click.option("--data", metavar="FILE", help="Also list the rows whose verdict changes.")
@click.option("--json", "as_json", is_flag=True, help="Print the difference as JSON.")
@data_options
def command(before: str, after: str, data: str | None, as_json: bool, reading: DataOptions) -> None:
    """Show the criteria, source, weights and verdicts that differ between two judges."""
    from judgec.judges_library.diff import diff_judges
    from judgec.judges_library.search import load
    from judgec.reports.diff_view import print_diff

    with load(before) as old, load(after) as new:
        diff = diff_judges(old, new, open_data(data, reading) if data else ())
    if as_json:
        click.echo(json.dumps(diff.to_dict(), indent=2))
    else:
        print_diff(diff)
