import json
from typing import Any

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.cli.label_options import label_options, verdict_options
from judgec.cli.report_options import check_html, html_option, trust_options
from judgec.reports.console import Terminal


@click.command()
@click.argument("paths", metavar="[JUDGE] DATA", nargs=-1, required=True)
@verdict_options
@label_options
@trust_options
@click.option("--json", "as_json", is_flag=True, help="Print the report card and the trust report as JSON.")
@html_option
@run_code_option
@data_options
def command(paths: tuple[str, ...], as_json: bool, reading: Reading, **options: Any) -> None:
    """Measure agreement with labels, beside the baselines, and say what the judge is fit for.

    JUDGE may also be a distilled model's folder. Leave it out to measure --results or --column.
    """
    from judgec.api.evaluating import evaluate

    *judges, data = paths
    if len(judges) + bool(options["results"]) + bool(options["column"]) != 1:
        raise click.UsageError("Give DATA, and just one of JUDGE, --results and --column.")
    check_html(options["html"])
    with Terminal() as terminal:
        evaluation = evaluate(next(iter(judges), None), data, listener=terminal, **options, **vars(reading))
    if as_json:
        click.echo(json.dumps(evaluation.to_dict(), indent=2))
    else:
        evaluation.show()
