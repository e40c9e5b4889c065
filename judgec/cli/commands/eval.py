import json
from pathlib import Path

import click

from judgec.cli.data_options import DataOptions, data_options
from judgec.cli.label_options import label_options
from judgec.cli.report_options import check_html, html_option, trust_options
from judgec.cli.verdict_options import VerdictSource, verdict_options
from judgec.spec.errors import JudgecError


@click.command()
@verdict_options
@label_options
@trust_options
@click.option("--json", "as_json", is_flag=True, help="Print the report card and the trust report as JSON.")
@html_option
@data_options
def command(
    source: VerdictSource,
    target: str | None,
    labels_from: Path | None,
    system: str | None,
    scale: tuple[float, float] | None,
    as_json: bool,
    html: Path | None,
    reading: DataOptions,
) -> None:
    """Measure agreement with labels, beside the baselines, and say what the judge is fit for.

    JUDGE may also be a distilled model's folder. Leave it out to measure --results or --column.
    """
    from judgec.evaluation.report_card import report_card
    from judgec.evaluation.trust import trust_report
    from judgec.evaluation.truth import Truth
    from judgec.reports.eval_view import print_report_card
    from judgec.reports.trust_view import print_trust

    check_html(html)
    truth = Truth(target, labels_from)
    name, bundle, observed = source.observe(reading, truth)
    if not any(each.ratings for each in observed):
        unproven = (
            f" {name} has never been checked against labels." if bundle and not bundle.manifest.voting.labelled else ""
        )
        raise JudgecError(
            f"No row of {source.data} has a label{f' in {truth.name}' if truth.name else ''}.{unproven}",
            "Give pairs a `label` of a, b or tie, name a field with --target, or label rows in `judgec studio`.",
        )
    card = report_card(observed, name, truth.name, bundle)
    trust = trust_report(observed, truth.name, column=source.column, system=system, scale=scale, bundle=bundle)
    if html:
        from judgec.reports.html.eval_page import write_eval_page

        write_eval_page(html, card, trust, bundle, source.data)
    if as_json:
        click.echo(json.dumps({**card.to_dict(), "trust": trust.to_dict()}, indent=2))
    else:
        print_report_card(card)
        print_trust(trust)
