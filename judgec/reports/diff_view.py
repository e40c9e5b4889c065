"""The difference between two judges, in the terminal."""

from judgec.judges_library.diff import Diff
from judgec.reports.console import console, plain, table

_LINE_STYLES = {"+": "green", "-": "red", "@": "cyan"}
_ROWS_SHOWN, _PROMPT_CHARS = 25, 70


def print_diff(diff: Diff) -> None:
    out = console()
    before, after = (f"{stamp['judge']} ({stamp['judge_hash'][:12]})" for stamp in (diff.before, diff.after))
    out.print(plain(f"{before} to {after}\n", "bold"))
    if not (diff.criteria or diff.sources or diff.weights):
        out.print("Their criteria, programs and weights are the same.")
    for change in diff.criteria:
        for sign, text in (("-", change.before), ("+", change.after)):
            if text:
                out.print(plain(f"{sign} criterion {change.name}: {text}", _LINE_STYLES[sign]), soft_wrap=True)
    for text in diff.sources.values():
        out.print()
        for line in text.split("\n"):
            out.print(plain(line, _LINE_STYLES.get(line[:1], "")), soft_wrap=True)
    if diff.weights:
        weights = table("weight", ">before", ">after")
        for change in diff.weights:
            weights.add_row(
                plain(change.name), *("-" if at is None else f"{at:.3f}" for at in (change.before, change.after))
            )
        out.print(weights)
    if diff.rows:
        rows = table("id", "before", "after", "label", "prompt")
        for row in diff.rows[:_ROWS_SHOWN]:
            prompt = " ".join(row.prompt.split())[:_PROMPT_CHARS]
            rows.add_row(*map(plain, (row.id, row.before, row.after, row.label or "", prompt)))
        out.print(rows)
    if diff.rows_compared:
        more = " --json lists them all." * (len(diff.rows) > _ROWS_SHOWN)
        out.print(f"The verdict changes on {len(diff.rows):,} of {diff.rows_compared:,} rows.{more}")
