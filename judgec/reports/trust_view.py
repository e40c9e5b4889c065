"""The trust report in the terminal."""

from rich.console import Console

from judgec.evaluation.trust import CriterionTrust, Trust
from judgec.reports.console import console, plain, table
from judgec.reports.figures import METRIC_NAMES, figure, offset_note, table_cell, with_bounds

_STYLES = {"fit to judge single rows": "green", "fit to screen systems": "cyan", "neither": "red"}
_WORST_SHOWN, _TEXT_CHARS = 5, 70


def print_trust(trust: Trust) -> None:
    out, overall = console(), trust.overall
    _print_worst(out, overall)
    has_order = any(each.order for each in trust.criteria)
    headers = ("criterion", *[">order of\nsystems", ">length"] * has_order, ">offset", ">row by row", ">length")
    figures = table(*headers, "verdict", title="\nTrust, with 95% intervals")
    figures.collapse_padding = True
    for column in figures.columns[1:-1]:
        column.no_wrap = True
    for each in trust.criteria:
        tau, by_length = (each.order.tau, each.order.length_baseline) if each.order else (None, None)
        offset = each.offset.estimate if each.offset else None
        figures.add_row(
            plain(each.name.replace("_", " "), "bold" if each is overall else ""),
            *((table_cell(tau), figure(by_length)) if has_order else ()),
            figure(offset, "signed" if each.offset and each.offset.scale else "points"),
            table_cell(each.rows.estimate, each.rows.metric),
            figure(each.rows.length_baseline, each.rows.metric),
            plain(each.verdict, _STYLES.get(each.verdict, "yellow")),
        )
    out.print(figures)
    for note in _notes(trust):
        out.print(plain(note), soft_wrap=True)
    for warning in trust.warnings:
        out.print(plain("warning: ", "bold yellow") + plain(warning), soft_wrap=True)
    style = f"bold {_STYLES.get(overall.verdict, 'yellow')}"
    out.print(plain(f"\nVerdict: {overall.verdict}. ", style) + plain(overall.why), soft_wrap=True)


def _notes(trust: Trust) -> list[str]:
    overall = trust.overall
    notes = [f"Row by row is {METRIC_NAMES[overall.rows.metric]}, on {overall.rows.n:,} decided labels."]
    if overall.order:
        notes.append(f"The order of the {len(overall.order.systems)} systems is Kendall's tau.")
    if overall.offset:
        notes.append(offset_note(overall.offset))
        if longer := overall.offset.toward_longer:
            notes.append(f"Its lean to the longer response, beyond the labels', is {with_bounds(longer, 'points')}.")
    if borrowed := [each.name for each in trust.criteria if "overall score" in each.basis]:
        notes.append(f"It has no criterion named {' or '.join(borrowed)}, so its overall score stands in.")
    for each in trust.criteria:
        if each.between_humans and (each is overall or "rating" in each.basis):
            humans, judge = (with_bounds(one, each.rows.metric) for one in each.between_humans[:2])
            rows = f"On the {each.between_humans.rows:,} rows with several labels ({each.name})"
            notes.append(f"{rows}, one labeller agrees with the rest {humans}, and the judge {judge}.")
    return notes


def _print_worst(out: Console, criterion: CriterionTrust) -> None:
    if not criterion.worst:
        return
    is_single = len(criterion.worst[0].positions) == 1
    worst = table("id", ">judge", ">label", "response" if is_single else "prompt", title="\nWorst disagreements")
    for each in criterion.worst[:_WORST_SHOWN]:
        row = each.observed.row
        text = " ".join((row.responses[0] if is_single else row.prompt)[: 4 * _TEXT_CHARS].split())
        verdicts = (one if isinstance(one, str) else figure(one) for one in (each.judge, each.human))
        worst.add_row(plain(each.id), *verdicts, plain(text[:_TEXT_CHARS] + "…" * (len(text) > _TEXT_CHARS)))
    out.print(worst)
