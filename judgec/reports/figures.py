"""Figures in words, the same in a terminal and on a page."""

from rich.text import Text

from judgec.evaluation.leaderboard import Place
from judgec.evaluation.trust_measures import Offset
from judgec.reports.console import console
from judgec.stats.basics import Estimate

METRIC_NAMES = {"accuracy": "accuracy", "spearman": "Spearman", "auc": "area under ROC"}

_WIDE_TERMINAL = 116
# By the kind of figure. The first three are the report card's metrics.
_FORMATS = {
    "accuracy": "{:.1%}",
    "spearman": "{:.2f}",
    "auc": "{:.2f}",
    "rate": "{:.1%}",
    "share": "{:.0%}",
    "number": "{:.2f}",
    "signed": "{:+.2f}",
    "points": "{:+.1%}",
    "rating": "{:.0f}",
}


def figure(value: Estimate | float | None, kind: str = "number") -> str:
    return "–" if value is None else _FORMATS[kind].format(value.value if isinstance(value, Estimate) else value)


def bounds(estimate: Estimate | None, kind: str = "number") -> str:
    if estimate is None or estimate.low is None:
        return ""
    return f"{figure(estimate.low, kind).rstrip('%')} to {figure(estimate.high, kind).rstrip('%')}"


def with_bounds(estimate: Estimate | None, kind: str = "number") -> str:
    return figure(estimate, kind) + (f" ({text})" if (text := bounds(estimate, kind)) else "")


def table_cell(estimate: Estimate | None, kind: str = "number") -> Text:
    """The figure and its interval, on two lines in a narrow terminal."""
    text = bounds(estimate, kind)
    is_narrow = console().width < _WIDE_TERMINAL
    return Text.assemble(figure(estimate, kind), (text and (f"\n{text}" if is_narrow else f" ({text})"), "dim"))


def rank_range(place: Place) -> str:
    return str(place.best) if place.best == place.worst else f"{place.best}–{place.worst}"


def offset_note(offset: Offset) -> str:
    if offset.scale is None:
        return "The offset is how much more often than the labels the judge prefers side a."
    note = "The offset is the judge's mean less the labels', on a scale of {:g} to {:g}".format(*offset.scale)
    if offset.mapped_from:
        note += "; its scores of {:g} to {:g} were mapped onto that".format(*offset.mapped_from)
    return f"{note}."
