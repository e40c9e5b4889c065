"""What refining tried, kept and gained."""

from judgec.compiler.teaching.refine import Refinement
from judgec.reports.compile_view import print_decided
from judgec.reports.console import console, plain, table
from judgec.reports.diff_view import print_diff
from judgec.reports.figures import METRIC_NAMES, bounds, figure


def print_refinement(refinement: Refinement) -> None:
    out, metric = console(), refinement.metric
    if ranked := refinement.issues.ranked():
        types = table("type", ">count", "description", title="What the judge missed")
        for kind, members in ranked:
            types.add_row(plain(kind.name), str(len(members)), plain(kind.description))
        out.print(types)
    print_decided(out, refinement.decided)
    lines = [("longer wins", refinement.longer_wins, str(metric)), ("before", refinement.before, metric)]
    if any(each.kept for each in refinement.decided):
        print_diff(refinement.diff)
        lines += [
            ("after", refinement.after, metric),
            ("gain", refinement.gain, "points" if metric == "accuracy" else "signed"),
        ]
    title = f"On {refinement.parts.sizes[-1]:,} rows that chose nothing"
    figures = table("", f">{METRIC_NAMES[metric]}", ">95% interval", title=title)
    for name, estimate, form in lines:
        figures.add_row(name, figure(estimate, form), bounds(estimate, form))
    out.print(figures)
