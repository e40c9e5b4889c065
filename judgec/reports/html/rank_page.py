"""The page of `judgec rank`."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

from judgec.evaluation.entrants import Entrants
from judgec.evaluation.leaderboard import Leaderboard
from judgec.reports.html.explorer import Column, Explorer, Opened, verdict_of
from judgec.reports.html.observed_rows import open_rows, sampled
from judgec.reports.html.page import visible, write_page
from judgec.reports.html.plots import told_apart
from judgec.reports.html.sources import sources_of
from judgec.reports.rank_view import close_sets, corrected_places, corrected_title
from judgec.spec.bundle import Bundle
from judgec.spec.results import Comparison


def write_rank_page(
    path: Path, board: Leaderboard, entrants: Entrants, bundle: Bundle | None, *, run_code: bool
) -> None:
    corrected = corrected_places(board)
    by_name = {each.name: each for each in board.systems}
    write_page(
        path,
        "rank.html",
        board=board,
        close=list(close_sets({name: each.place for name, each in by_name.items()})),
        corrected=[each for each in map(by_name.__getitem__, corrected or by_name) if each.corrected],
        corrected_title=corrected_title(board),
        corrected_close=list(close_sets(corrected)) if corrected else None,
        by_criterion=_criterion_means(entrants),
        explorer=_rows(entrants, bundle, run_code),
        sources=sources_of(bundle),
    )


def _criterion_means(entrants: Entrants) -> dict[str, dict[str, float]]:
    """By criterion, then by system."""
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for each, names in zip(entrants.observed, entrants.names, strict=True):
        for system, score in zip(names, each.result.sides, strict=False):
            for criterion, value in score.criteria.items():
                if value is not None:
                    values[criterion][system].append(value)
    return {criterion: {system: fmean(own) for system, own in by.items()} for criterion, by in values.items()}


def _rows(entrants: Entrants, bundle: Bundle | None, run_code: bool) -> Explorer:
    named = [(each, names) for each, names in zip(entrants.observed, entrants.names, strict=True) if names]
    are_pairs = any(isinstance(each.result, Comparison) for each, _ in named)
    score = Column("best score" if any(len(names) > 1 for _, names in named) else "score", "number")
    explorer = Explorer(Column("system"), Column("winner") if are_pairs else score)
    chosen, opened = sampled(len(named)), {}
    everyone = {name for _, names in named for name in names}
    short = {name: told_apart(name, everyone) for name in everyone}
    for at, (each, names) in enumerate(named):
        verdict = verdict_of(each.result)
        winner = visible(dict(zip("ab", map(short.__getitem__, names), strict=False)).get(verdict, verdict))
        best = max((score for score in each.scores if score is not None), default=None)
        cells = (visible(" · ".join(short[name] for name in names), 200), winner if are_pairs else best)
        position = explorer.add(each.row.id, *cells, tags=dict.fromkeys(names))
        if position is not None and at in chosen:
            opened[position] = Opened(each.row, each.result, names)
    open_rows(explorer, opened, bundle, run_code)
    return explorer
