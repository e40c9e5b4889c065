"""What a round of refinement tried, kept and gained."""

from judgec.compiler.refine import Refinement
from judgec.reports.console import console, plain, table
from judgec.reports.diff_view import print_diff
from judgec.stats.basics import Estimate


def print_refinement(refinement: Refinement) -> None:
    out = console()
    if ranked := refinement.issues.ranked():
        types = table("type", ">count", "description", title="What the judge missed")
        for kind, members in ranked:
            types.add_row(plain(kind.name), str(len(members)), plain(kind.description))
        out.print(types)
    _, check, test = refinement.parts
    if refinement.candidates:
        tried = table("new criterion", ">gain", "outcome", title=f"Checked on {len(check.rows):,} unseen rows")
        for criterion, kept, why, gain in refinement.candidates:
            outcome = plain(f"kept, with weight {criterion.weight:.3g}", "green") if kept else plain(f"dropped: {why}")
            tried.add_row(plain(criterion.text), "-" if gain is None else f"{100 * gain:+.1f}", outcome)
        out.print(tried)
    if refinement.diff.criteria:
        print_diff(refinement.diff)
    figures = table("", f">{test.measure}", ">95% interval", title=f"On {len(test.rows):,} rows that chose nothing")
    figures.add_row("longer wins", *_cells(refinement.longer_wins))
    figures.add_row("before", *_cells(refinement.before))
    if refinement.diff.criteria:
        figures.add_row("after", *_cells(refinement.after))
        figures.add_row("gain", *_cells(refinement.gain, sign="+"))
    out.print(figures)


def _cells(figure: Estimate, sign: str = "") -> tuple[str, str]:
    value, low, high = (None if part is None else f"{100 * part:{sign}.1f}" for part in figure)
    return str(value), f"{low} to {high}" if low else "-"
