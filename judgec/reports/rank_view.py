"""The leaderboard in the terminal."""

from collections.abc import Iterator

from rich.table import Table

from judgec.evaluation.leaderboard import Leaderboard, Place
from judgec.reports.console import console, plain, table
from judgec.reports.figures import figure, rank_range, table_cell


def print_leaderboard(board: Leaderboard) -> None:
    out = console()
    rate = f"win rate against {board.baseline}" if board.baseline else "win rate"
    has_scores = any(each.mean_score is not None for each in board.systems)
    headers = (
        "rank",
        "system",
        ">rating",
        f">{rate}",
        ">length-\ncontrolled",
        *[">mean\nscore"] * has_scores,
        ">battles",
    )
    judged = table(*headers, title=f"Systems as {board.judge} ranks them, with 95% intervals")
    judged.collapse_padding = True
    for each in board.systems:
        judged.add_row(
            rank_range(each.place),
            plain(each.name, "bold"),
            table_cell(each.place.rating, "rating"),
            table_cell(each.win_rate, "rate"),
            table_cell(each.length_controlled, "rate"),
            *[figure(each.mean_score)] * has_scores,
            f"{each.battles:,}",
        )
    out.print(judged)
    out.print("{battles:,} battles on {prompts:,} prompts; {ties:,} are ties, which count half.".format(**board.counts))
    for line in separation({each.name: each.place for each in board.systems}):
        out.print(plain(line), soft_wrap=True)
    if board.is_corrected:
        out.print(_corrected(board, rate))
        for line in separation(corrected_places(board)):
            out.print(plain(line), soft_wrap=True)
        if not board.is_fully_labelled:
            out.print("The correction holds only if the labelled rows were drawn at random.")
    else:
        out.print("These are the judge's opinions. Label a random sample of prompts to correct them.")
    for warning in board.warnings:
        out.print(plain("warning: ", "bold yellow") + plain(warning), soft_wrap=True)


def corrected_title(board: Leaderboard) -> str:
    if board.is_fully_labelled:
        return f"As the labels in “{board.labels}” rank them"
    battles = board.counts["labelled"]
    return f"Corrected by the labels in “{board.labels}”" + f" ({battles:,} battles)" * bool(battles)


def corrected_places(board: Leaderboard) -> dict[str, Place]:
    """Best first; empty unless every system has enough labels."""
    places = {each.name: each.corrected.place for each in board.systems if each.corrected and each.corrected.place}
    return dict(sorted(places.items(), key=lambda item: -item[1].rating.value))


def close_sets(places: dict[str, Place]) -> Iterator[list[str]]:
    """Sets of systems, no two of which can be told apart, that between them hold every such couple."""
    names = list(places)
    covered: set[tuple[str, str]] = set()
    for at, name in enumerate(names):
        for rival in names[at + 1 :]:
            if rival in places[name].indistinguishable_from and (name, rival) not in covered:
                members = {name, rival}
                for other in names:
                    members |= {other} if members <= set(places[other].indistinguishable_from) else set()
                covered |= {(one, other) for one in members for other in members}
                yield [each for each in names if each in members]


def separation(places: dict[str, Place]) -> list[str]:
    lines = [f"Cannot be told apart: {', '.join(members)}." for members in close_sets(places)]
    return lines or ["Every system can be told apart from every other."] * bool(places)


def _corrected(board: Leaderboard, rate: str) -> Table:
    order = list(corrected_places(board))
    has_means = any(each.corrected and each.corrected.mean_label for each in board.systems)
    is_partial = not board.is_fully_labelled
    headers = (
        "rank",
        "system",
        ">rating",
        f">{rate}",
        *[">by labels alone"] * is_partial,
        *[">mean label"] * has_means,
    )
    made = table(*headers, title=f"\n{corrected_title(board)}")
    made.collapse_padding = True
    for each in sorted(board.systems, key=lambda each: order.index(each.name) if order else 0):
        if each.corrected:
            wins, mean, place = each.corrected
            made.add_row(
                rank_range(place) if place else "–",
                plain(each.name, "bold"),
                table_cell(place.rating if place else None, "rating"),
                table_cell(wins.estimate if wins else None, "rate"),
                *[table_cell(wins.labels_alone if wins else None, "rate")] * is_partial,
                *[table_cell(mean.estimate if mean else None)] * has_means,
            )
    return made
