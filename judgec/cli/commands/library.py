from pathlib import Path

import click

from judgec.cli.report_options import check_html, html_option
from judgec.judges_library import search
from judgec.judges_library.store import Entry
from judgec.spec.errors import JudgecError


@click.group()
def command() -> None:
    """Keep named, immutable versions of judges."""


def _entries() -> list[Entry]:
    return [entry for store in search.stores() for entry in store.entries()]


@command.command("list")
def list_entries() -> None:
    """List every version, in the order they are searched."""
    from judgec.reports.card_view import headline
    from judgec.reports.console import console, plain, table

    listing = table("judge", "library", "hash", ">criteria", ">programs", "weights", ">held-out agreement")
    for entry in _entries():
        try:
            bundle = entry.read()
        except JudgecError:
            listing.add_row(entry.label, entry.library, plain("damaged", "bold red"))
            continue
        counts = (str(len(bundle.manifest.criteria)), str(len(bundle.sources)))
        listing.add_row(
            entry.label,
            entry.library,
            bundle.hash[:12],
            *counts,
            plain(bundle.manifest.voting.method),
            headline(bundle),
        )
    console().print(listing)


@command.command()
@click.argument("judge_name", metavar="JUDGE")
@click.option("--name", metavar="NAME", help="Its name in the library. [default: the judge's own]")
@click.option("--project", is_flag=True, help=f"Add it to ./{search.PROJECT_FOLDER}, to be kept in git.")
def add(judge_name: str, name: str | None, project: bool) -> None:
    """Add JUDGE as the next version of its name, and print that version."""
    from judgec.reports.console import say
    from judgec.runtime.policy import check

    bundle = search.find(judge_name).bundle
    for file, source in bundle.sources.items():
        for violation in check(source, file).violations:
            raise JudgecError(
                f"{file}, line {violation.line}: {violation.message}", f"Run `judgec audit {judge_name}`."
            )
    entry = search.add(bundle, name or bundle.manifest.name, project=project)
    say("stored", f"{entry.folder} ({bundle.hash[:12]})")
    click.echo(entry.label)


@command.command()
@click.argument("judge_name", metavar="JUDGE")
@click.option("-o", "--output", metavar="DIR", help="Also copy it to this folder, where it can be edited.")
@html_option
def show(judge_name: str, output: str | None, html: Path | None) -> None:
    """Show a judge's criteria, programs, provenance and card. JUDGE may be the hash in a result file."""
    from judgec.reports.compile_view import print_card_of
    from judgec.reports.console import console, plain
    from judgec.reports.plan_view import print_plan
    from judgec.spec.folder import write_folder

    check_html(html)
    bundle, name, path = search.find(judge_name)
    manifest, voting = bundle.manifest, bundle.manifest.voting
    fitted = f" on {voting.rows:,} rows" * bool(voting.rows) + (", stale" if bundle.weights_are_stale else "")
    facts = {
        "judge": name,
        "hash": bundle.hash,
        "folder": path,
        "kit": manifest.kit,
        "model": manifest.provenance.get("model") or "none",
        "weights": voting.method + fitted + ("" if voting.labelled else "; never checked against labels"),
    }
    out = console()
    for label, value in facts.items():
        out.print(plain(f"{label:<9}", "bold") + plain(value), soft_wrap=True)
    print_plan(out, bundle)
    print_card_of(out, bundle)
    if html:
        from judgec.reports.html.card_page import write_card_page

        write_card_page(html, bundle)
    if output:
        write_folder(bundle, Path(output))


@command.command()
@click.argument("labels", metavar="[NAME[@VERSION]]...", nargs=-1)
def verify(labels: tuple[str, ...]) -> None:
    """Check versions against their recorded hashes. Exits 1 if any has changed."""
    from judgec.reports.console import say

    entries = [search.find_entry(label) for label in labels] or _entries()
    damaged = 0
    for entry in entries:
        try:
            entry.read()
        except JudgecError as error:
            damaged += 1
            say("error", error.message, error.remedy)
    click.echo(f"{len(entries) - damaged} of {len(entries)} versions are intact.")
    if damaged:
        raise SystemExit(1)
