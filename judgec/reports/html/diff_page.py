"""The page of `judgec diff`."""

from collections.abc import Sequence
from pathlib import Path

from judgec.judges_library.diff import ChangedRow, Diff
from judgec.judging.judge import Judge
from judgec.reports.html.explorer import MOST_DETAILED, Column, Explorer, Opened
from judgec.reports.html.page import visible, write_page
from judgec.reports.html.sources import sources_of
from judgec.spec.rows import Row


def write_diff_page(path: Path, diff: Diff, before: Judge, after: Judge, rows: Sequence[Row]) -> None:
    old, new = sources_of(before.bundle), sources_of(after.bundle)
    anchors = {source.anchor for source in new.values()}
    write_page(
        path,
        "diff.html",
        diff=diff,
        effects=[_effect(each) for each in diff.rows],
        explorer=_changed_rows(diff, before, after, rows),
        sources=new,
        earlier={file: source for file, source in old.items() if source.anchor not in anchors},
    )


def _effect(change: ChangedRow) -> str:
    if change.label is None:
        return ""
    return "now right" if change.after == change.label else "now wrong" if change.before == change.label else ""


def _changed_rows(diff: Diff, before: Judge, after: Judge, rows: Sequence[Row]) -> Explorer:
    has_labels = any(each.label for each in diff.rows)
    labelled = [Column("label", "word"), Column("effect", "word")] * has_labels
    explorer = Explorer(Column("before", "word"), Column("after", "word"), *labelled)
    opened: dict[int, Opened] = {}
    remaining = iter(rows)
    for each in diff.rows:
        cells = [visible(each.before), visible(each.after), *[each.label, _effect(each)] * has_labels]
        position = explorer.add(each.id, *cells, tags=filter(None, [_effect(each)]))
        if position is not None and len(opened) < MOST_DETAILED:
            opened[position] = Opened(next(row for row in remaining if _is_source(row, each)))
    explorer.open(opened, {"Before": before, "After": after})
    return explorer


def _is_source(row: Row, change: ChangedRow) -> bool:
    """A change keeps only the start of each text, and ids may repeat."""
    texts = zip((row.prompt, *row.responses), (change.prompt, *change.responses), strict=False)
    return row.id == change.id and all(text.startswith(start) for text, start in texts)
