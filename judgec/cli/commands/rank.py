import json
from pathlib import Path

import click

from judgec.api.arguments import Reading
from judgec.cli.code_option import run_code_option
from judgec.cli.data_options import data_options
from judgec.cli.label_options import label_options, verdict_options
from judgec.cli.report_options import check_html, html_option, system_option
from judgec.reports.console import Terminal


@click.command()
@click.argument("paths", metavar="[JUDGE] DATA...", nargs=-1, required=True)
@verdict_options
@system_option
@click.option("--baseline", metavar="SYSTEM", help="Give win rates against this system, in place of against all.")
@label_options
@click.option("--json", "as_json", is_flag=True, help="Print the leaderboard as JSON.")
@html_option
@run_code_option
@data_options
def command(
    paths: tuple[str, ...],
    results: Path | None,
    column: str | None,
    workers: int,
    run_code: bool,
    system: str | None,
    baseline: str | None,
    target: str | None,
    labels_from: Path | None,
    as_json: bool,
    html: Path | None,
    reading: Reading,
) -> None:
    """Rank systems on the same prompts, and say which cannot be told apart.

    Give one file whose rows name their systems, or one file for each system. Labels on a random sample of the
    rows correct the estimates. Leave JUDGE out to rank by --results or --column.
    """
    from judgec.api.evaluating import Verdicts
    from judgec.evaluation.entrants import Entrants, file_names
    from judgec.evaluation.leaderboard import leaderboard
    from judgec.reports.rank_view import print_leaderboard

    judge, files = (None, paths) if results or column else (paths[0], paths[1:])
    if not files or (results and column):
        raise click.UsageError("Give DATA, and just one of JUDGE, --results and --column.")
    if len(files) > 1 and (results or labels_from or reading.versus):
        raise click.UsageError("--results, --labels-from and --versus go with one DATA file.")
    check_html(html)
    entrants = Entrants(system, labels_from, are_files=len(files) > 1)
    for file, stem in zip(files, file_names(files), strict=True):
        with Terminal() as terminal:
            rows = reading.open(file, terminal, strict_labels=not target and not labels_from)
            name, bundle, observed = Verdicts(judge, results, column, workers, run_code).observe(
                rows, target, labels_from, terminal
            )
        sides = file_names([file, reading.versus]) if reading.versus else _columns(reading) or (stem,)
        # Unasked, a field named `score` is likelier another judge's than a person's.
        is_human = bool(target or labels_from) or observed.labelled.source not in ("score", column)
        entrants.add(observed, sides, bundle, labels=observed.labelled.source * is_human)
    board = leaderboard(
        entrants.tournament(by_id=reading.pair_by == "id"),
        name,
        labels=entrants.labels,
        baseline=baseline,
        warnings=entrants.warnings(wants_labels=bool(target or labels_from)),
    )
    if html:
        from judgec.reports.html.rank_page import write_rank_page

        write_rank_page(html, board, entrants, bundle, run_code=run_code)
    if as_json:
        click.echo(json.dumps(board.to_dict(), indent=2))
    else:
        print_leaderboard(board)


def _columns(reading: Reading) -> tuple[str, ...]:
    """Columns that were mapped to responses are named after their systems."""
    if "," in reading.mapping.get("responses", ""):
        return tuple(name.strip() for name in reading.mapping["responses"].split(","))
    sides = tuple(reading.mapping.get(role, "") for role in ("response_a", "response_b"))
    return sides if all(sides) else ()
