import json
from pathlib import Path

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.cli.model_options import ModelOptions, model_options
from judgec.cli.report_options import check_html, html_option
from judgec.reports.console import Terminal


@click.command()
@click.argument("judge_name", metavar="JUDGE", required=False)
@click.option("--data", metavar="FILE", help="Audit on a sample of these rows, in place of the built-in probes.")
@click.option("--json", "as_json", is_flag=True, help="Print the audit as JSON.")
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@click.option("--explain", metavar="CODE", help="Explain a finding's code, with examples.")
@click.option("--seconds", type=float, default=30, show_default=True, help="End within this time; say what is skipped.")
@html_option
@run_code_option
@model_options
@data_options
def command(
    judge_name: str | None,
    data: str | None,
    as_json: bool,
    strict: bool,
    run_code: bool,
    explain: str | None,
    html: Path | None,
    seconds: float,
    model: ModelOptions,
    reading: Reading,
) -> None:
    """Check a judge's source, its behaviour, and whether it can be gamed. Exits 1 on an error.

    With --model, the model reads the programs and proposes tricks of its own.
    """
    from judgec.api.auditing import audit
    from judgec.reports.audit_view import print_explanation

    if explain:
        print_explanation(explain)
        return
    if judge_name is None:
        raise click.UsageError("Name a judge, or give --explain CODE.")
    check_html(html)
    options = {"model": model.name, **model.settings, **vars(reading)}
    with Terminal() as terminal:
        audited = audit(judge_name, data, html=html, run_code=run_code, seconds=seconds, listener=terminal, **options)
    if as_json:
        click.echo(json.dumps(audited.to_dict(), indent=2))
    else:
        audited.show()
    if not audited.passes(strict=strict):
        raise SystemExit(1)
