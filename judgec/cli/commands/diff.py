import json
from pathlib import Path

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.cli.report_options import check_html, html_option
from judgec.reports.console import Terminal


@click.command()
@click.argument("before", metavar="A")
@click.argument("after", metavar="B")
@click.option("--data", metavar="FILE", help="Also list the rows whose verdict changes.")
@click.option("--json", "as_json", is_flag=True, help="Print the difference as JSON.")
@html_option
@run_code_option
@data_options
def command(
    before: str, after: str, data: str | None, as_json: bool, html: Path | None, run_code: bool, reading: Reading
) -> None:
    """Show the criteria, source, weights and verdicts that differ between two judges."""
    from judgec.judges_library.diff import diff_judges
    from judgec.judges_library.search import load
    from judgec.judging.inputs import check_code_may_run
    from judgec.reports.diff_view import print_diff

    check_html(html)
    with load(before, run_code=run_code) as old, load(after, run_code=run_code) as new:
        for judge in (old, new) if data else ():
            check_code_may_run(judge.bundle, run_code)
        rows = reading.open(data, Terminal()) if data else ()
        # The page goes back to the rows that changed, and a pipe can be read only once.
        kept = list(rows) if html else []
        diff = diff_judges(old, new, kept if html else rows)
        if html:
            from judgec.reports.html.diff_page import write_diff_page

            write_diff_page(html, diff, old, new, kept)
    if as_json:
        click.echo(json.dumps(diff.to_dict(), indent=2))
    else:
        print_diff(diff)
