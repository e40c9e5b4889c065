"""A judge's plan: each criterion, its kind, and the programs that check it."""

from collections.abc import Collection

from rich.console import Console

from judgec.reports.console import plain, say, table
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Criterion

_KIND_STYLES = {"exact": "green", "proxy": "cyan", "llm": "yellow"}


def print_plan(out: Console, bundle: Bundle, reused: Collection[str] = ()) -> None:
    criteria = bundle.manifest.criteria
    total = sum(criterion.weight for criterion in criteria if not criterion.penalty) or 1.0
    plan = table("id", "criterion", "kind", ">weight", "programs")
    for criterion in criteria:
        share = f"{'-' * criterion.penalty}{criterion.weight / total:.0%}" if criterion.weight else ""
        weight = " ".join(filter(None, ["veto" * criterion.vetoes, share]))
        kind = plain(criterion.kind, _KIND_STYLES[criterion.kind])
        programs = _programs(bundle, criterion, criterion.id in reused)
        plan.add_row(plain(criterion.id), plain(criterion.text), kind, weight, plain(programs))
    out.print(plan)
    if background := " ".join(bundle.manifest.description.split()):
        out.print(plain(f"Read as background, and not scored: {background}", "dim"), soft_wrap=True)


def print_gaps(bundle: Bundle) -> None:
    """Say plainly what the judge does not check."""
    unchecked = [criterion for criterion in bundle.manifest.criteria if not criterion.programs]
    if unchecked:
        listed = "".join(f"\n  - {criterion.text}" + " (a rule, unchecked)" * criterion.rule for criterion in unchecked)
        compile_with = (
            "" if bundle.manifest.provenance.get("model") else "compile with --model to have programs written, "
        )
        remedy = f"Reword each as something countable, {compile_with}or run with --model to have an LLM decide."
        say("warning", f"{len(unchecked)} of {len(bundle.manifest.criteria)} criteria will abstain:{listed}", remedy)


def _programs(bundle: Bundle, criterion: Criterion, is_reused: bool) -> str:
    edited = bundle.edited_programs
    files = [
        entry.file.removeprefix("programs/") + " (edited)" * (entry.file in edited) for entry in criterion.programs
    ]
    notes = [
        "reused" * is_reused,
        criterion.note,
        "a rule, but only weighted: an estimate cannot veto" * (criterion.rule and not criterion.vetoes),
    ]
    return "\n".join(filter(None, [", ".join(files) or "none", *notes]))
