"""A judge's plan: each criterion, its kind, and the programs that check it."""

from collections.abc import Collection
from textwrap import shorten

from rich.console import Console

from judgec.compiler.languages import reads_only_english
from judgec.compiler.suggestions import suggested_judges
from judgec.reports.console import plain, say, table
from judgec.spec.bundle import WHOLE_RUBRIC, Bundle
from judgec.spec.manifest import Criterion

_KIND_STYLES = {"exact": "green", "proxy": "cyan", "llm": "yellow"}


def print_plan(out: Console, bundle: Bundle, reused: Collection[str] = ()) -> None:
    criteria, provenance = bundle.manifest.criteria, bundle.manifest.provenance
    total = sum(criterion.weight for criterion in criteria if not criterion.penalty) or 1.0
    plan = table("id", "criterion", "kind", ">weight", "programs")
    for criterion in criteria:
        share = f"{'-' * criterion.penalty}{criterion.weight / total:.0%}" if criterion.weight else ""
        weight = " ".join(filter(None, ["veto" * criterion.vetoes, share]))
        kind = plain(criterion.kind, _KIND_STYLES[criterion.kind])
        programs = _programs(bundle, criterion, criterion.id in reused)
        text = plain(criterion.text)
        if (source := provenance.get("read_from", {}).get(criterion.id, criterion.text)) != criterion.text:
            text += plain(f"\nread from: {source}", "dim")
        plan.add_row(plain(criterion.id), text, kind, weight, plain(programs))
    out.print(plan)
    if background := " ".join(bundle.manifest.description.split()):
        out.print(plain(f"Read as background, and not scored: {background}", "dim"), soft_wrap=True)
    if notes := provenance.get("not_scored"):
        out.print(plain(f"Addressed to the judge, and not used: {' '.join(notes)}", "dim"), soft_wrap=True)
    for test in bundle.tests if "read_from" in provenance else ():
        if test.criterion == WHOLE_RUBRIC:
            shown = f"Read as a {'good' if test.example.good else 'bad'} example: {test.example.case.response}"
            out.print(plain(shorten(shown, 200), "dim"), soft_wrap=True)
    if bundle.manifest.decision.pass_mark_stated:
        out.print(plain(f"A response passes from a score of {bundle.manifest.pass_mark:.3g}."))


def print_gaps(bundle: Bundle) -> None:
    """Say plainly what the judge does not check."""
    unchecked = [criterion for criterion in bundle.manifest.criteria if not criterion.programs]
    doubts = bundle.manifest.provenance.get("unclear", {})
    if unclear := [f"\n  - {each.text} ({doubts[each.id]})" for each in unchecked if each.id in doubts]:
        remedy = 'Say what a good response does, as in "Never uses emoji", or compile with --model to have it read.'
        say("warning", f"These lines are unclear, so they were not compiled:{''.join(unclear)}", remedy)
    if unchecked:
        listed = "".join(map(_gap, unchecked))
        compile_with = (
            "" if bundle.manifest.provenance.get("model") else "compile with --model to have programs written, "
        )
        remedy = f"Reword each as something countable, {compile_with}or run with --model to have an LLM decide."
        say("warning", f"{len(unchecked)} of {len(bundle.manifest.criteria)} criteria will abstain:{listed}", remedy)
    if not bundle.manifest.programs:
        say("warning", "Nothing could be compiled. This judge has no programs, and scores no row without --model.")


def _gap(criterion: Criterion) -> str:
    names = " or ".join(f"`{name}`" for name in suggested_judges(criterion.text))
    suggestion = f" (the bundled judge {names} may fit)" if names else ""
    return f"\n  - {criterion.text}{' (a rule, unchecked)' * criterion.rule}{suggestion}"


def _programs(bundle: Bundle, criterion: Criterion, is_reused: bool) -> str:
    edited = bundle.edited_programs
    files = [
        entry.file.removeprefix("programs/") + " (edited)" * (entry.file in edited) for entry in criterion.programs
    ]
    notes = [
        "reused" * is_reused,
        criterion.note,
        "reads English only" * reads_only_english(bundle, criterion),
        "a rule, but only weighted: an estimate cannot veto" * (criterion.rule and not criterion.vetoes),
    ]
    return "\n".join(filter(None, [", ".join(files) or "none", *notes]))
