"""The page of `judgec eval`: the trust report, then the report card."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from judgec.evaluation.observed import Observed
from judgec.evaluation.report_card import ReportCard
from judgec.evaluation.trust import ORDER_BAR, ROW_BARS, CriterionTrust, Trust
from judgec.reports.figures import METRIC_NAMES
from judgec.reports.html.explorer import MOST_DETAILED, Cell, Column, Explorer, Opened, verdict_of
from judgec.reports.html.observed_rows import agreement_on, open_rows
from judgec.reports.html.page import write_page
from judgec.reports.html.plots import Axis, Histogram
from judgec.reports.html.sources import sources_of
from judgec.spec.bundle import Bundle

_BINS = 10


def write_eval_page(
    path: Path, card: ReportCard, trust: Trust, bundle: Bundle | None, data: str, *, run_code: bool
) -> None:
    write_page(
        path,
        "eval.html",
        card=card,
        trust=trust,
        data=data,
        metric_names=METRIC_NAMES,
        order_bar=ORDER_BAR,
        row_bars=ROW_BARS,
        distributions=_distributions(trust.overall),
        agreement=agreement_on(trust.observed, bundle),
        explorer=_labelled_rows(trust, bundle, run_code),
        sources=sources_of(bundle),
    )


def _distributions(overall: CriterionTrust) -> tuple[Histogram, Histogram] | None:
    """The judge's scores and the labels, on one scale."""
    if not overall.offset or not overall.offset.scale:
        return None
    axis = Axis.covering(overall.offset.scale)
    return Histogram.of(overall.scores, axis, _BINS), Histogram.of(overall.sample.human, axis, _BINS)


def _labelled_rows(trust: Trust, bundle: Bundle | None, run_code: bool) -> Explorer:
    """The worst disagreements come first, then the others by their size."""
    overall, sample, observed = trust.overall, trust.overall.sample, trust.observed
    worst: dict[int, list[str]] = defaultdict(list)
    notes: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for criterion in trust.criteria:
        for miss in criterion.worst:
            worst[miss.row].append("worst" if criterion is overall else f"worst on {criterion.name}")
            if criterion is not overall:
                notes[miss.row].append((criterion.name, f"The judge says {miss.judge}, and the label {miss.human}."))
    gaps = np.abs(overall.scores - sample.human)
    misses: dict[int, float] = {}
    scaled: dict[int, float] = {}
    for row, gap, score in zip(sample.rows.tolist(), gaps.tolist(), overall.scores.tolist(), strict=True):
        misses[row], scaled[row] = max(gap, misses.get(row, 0.0)), score
    first = {each.row: place for place, each in reversed(list(enumerate(overall.worst)))}
    order = sorted(
        (at for at, each in enumerate(observed) if each.ratings and (each.row.shape != "single") == sample.is_compared),
        key=lambda at: (first.get(at, len(first)), at not in worst, -misses.get(at, 0.0)),
    )
    if sample.is_compared:
        explorer = Explorer(Column("judge", "word"), Column("label", "word"), Column("confidence", "score"))
    else:
        explorer = Explorer(Column("judge", "number"), Column("label", "number"))
    opened: dict[int, Opened] = {}
    for at in order:
        each = observed[at]
        tags = list(dict.fromkeys(worst.get(at, ())))
        tags += ["wrong winner"] * (sample.is_compared and misses.get(at) == 1) + ["undecided"] * (at not in misses)
        cells = _compared(each) if sample.is_compared else (scaled.get(at), (each.ratings or (None,))[0])
        position = explorer.add(each.row.id, *cells, tags=tags)
        if position is not None and len(opened) < MOST_DETAILED:
            opened[position] = Opened(each.row, each.result, notes=notes.get(at, ()))
    open_rows(explorer, opened, bundle, run_code)
    return explorer


def _compared(each: Observed) -> tuple[Cell, ...]:
    ratings = each.ratings or ()
    best = ratings.index(max(ratings))
    label = "tie" if len(set(ratings)) == 1 else "ab"[best] if each.row.shape == "pair" else f"no. {best + 1}"
    return verdict_of(each.result), label, each.result.confidence
