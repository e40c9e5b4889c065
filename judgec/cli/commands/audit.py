import json
from dataclasses import replace
from pathlib import Path

import click

from judgec.cli.data_options import DataOptions, data_options, open_data
from judgec.cli.report_options import check_html, html_option


@click.command()
@click.argument("judge_name", metavar="JUDGE", required=False)
@click.option("--data", metavar="FILE", help="Audit on a sample of these rows, in place of the built-in probes.")
@click.option("--json", "as_json", is_flag=True, help="Print the audit as JSON.")
@click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")
@click.option("--explain", metavar="CODE", help="Explain a finding's code, with examples.")
@html_option
@data_options
def command(
    judge_name: str | None,
    data: str | None,
    as_json: bool,
    strict: bool,
    explain: str | None,
    html: Path | None,
    reading: DataOptions,
) -> None:
    """Check a judge's source, its behaviour, and whether it can be gamed. Exits 1 on an error."""
    from judgec.auditing.probes import sample_rows
    from judgec.auditing.report import audit
    from judgec.compiler.foreign import adapt, is_foreign, scaled_bundle
    from judgec.judges_library.search import find
    from judgec.judging.judge import Judge
    from judgec.reports.audit_view import print_audit, print_explanation

    if explain:
        print_explanation(explain)
        return
    if judge_name is None:
        raise click.UsageError("Name a judge, or give --explain CODE.")
    check_html(html)
    bundle, name, path = find(judge_name)
    rows = sample_rows(open_data(data, reading)) if data else None
    if path.is_file() and all(map(is_foreign, bundle.sources.values())):
        bundle, _ = scaled_bundle({file: adapt(text) for file, text in bundle.sources.items()}, name, rows)
    with Judge(bundle, name=name) as judge:
        result = audit(judge, rows)
        if html:
            from judgec.reports.html.audit_page import write_audit_page

            write_audit_page(html, result, judge, rows)

    def locate(file: str) -> str:
        return str(path if path.is_file() else path / file)

    if as_json:
        located = [replace(finding, file=locate(finding.file)) for finding in result.findings]
        click.echo(json.dumps(replace(result, findings=located).to_dict(), indent=2))
    else:
        print_audit(result, bundle.sources, locate)
    if result.count("error") or (strict and result.count("warning")):
        raise SystemExit(1)
