"""`judgec rank`: systems in order, with the doubt in that order, and corrected by labels where there are some."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from judgec.evaluation.systems import Responses, Tournament
from judgec.spec.errors import JudgecError
from judgec.spec.plain import plain_data
from judgec.stats.basics import Estimate, Floats, ranks
from judgec.stats.ppi import FEWEST_PROMPTS, Powered, powered_mean
from judgec.stats.ratings import Battles, Games, islands, win_rates
from judgec.stats.resampling import as_rate, resampled_weights, spread_interval

LEADERBOARD_FORMAT = 1

# Five straight wins happen by chance more than one time in twenty, counting both ways.
_FEWEST_TO_SEPARATE = 6
_FEW_PROMPTS = 30
# Only the draws' spread is used, which settles sooner than their percentiles.
_RESAMPLES = 400


class Place(NamedTuple):
    """`best` and `worst` are the ranks that the system may hold, given those it cannot be told apart from."""

    rating: Estimate
    best: int
    worst: int
    indistinguishable_from: list[str]


class Correction(NamedTuple):
    """What people would have said, estimated from their labels with the judge's help."""

    win_rate: Powered | None
    mean_label: Powered | None
    place: Place | None


@dataclass(frozen=True)
class Standing:
    name: str
    # None for the baseline itself, or a system that never met it.
    win_rate: Estimate | None
    length_controlled: Estimate | None
    place: Place
    mean_score: float | None
    battles: int
    prompts: int
    corrected: Correction | None


@dataclass(frozen=True)
class Leaderboard:
    judge: str
    # Where the labels came from, if any were used.
    labels: str
    baseline: str | None
    # Best first.
    systems: list[Standing]
    # The row's win rate against the column's, in the order of `systems`.
    head_to_head: list[list[float | None]]
    counts: dict[str, int]
    warnings: list[str]

    @property
    def is_corrected(self) -> bool:
        return any(each.corrected for each in self.systems)

    @property
    def is_fully_labelled(self) -> bool:
        """Then the corrected figures are the labels' own, and owe nothing to the judge."""
        return self.counts["labelled"] == self.counts["battles"] + self.counts["undecided"]

    def to_dict(self) -> dict[str, Any]:
        return {"format": LEADERBOARD_FORMAT, **plain_data(self)}


def leaderboard(
    played: Tournament,
    judge: str,
    *,
    labels: str = "",
    baseline: str | None = None,
    warnings: Sequence[str] = (),
    resamples: int = _RESAMPLES,
) -> Leaderboard:
    """Ties count half. A battle that the judge did not decide is left out: it is neither a tie nor a loss."""
    names, battles = played.names, played.battles
    decided = ~np.isnan(played.judged)
    credit = np.nan_to_num(played.judged)
    met, won = battles.head_to_head(Games(decided * 1.0, credit))
    rival = _checked(played, met, baseline)

    def figures(weights: Floats) -> Floats:
        games = Games(weights * decided, weights * credit)
        met, won = battles.head_to_head(games)
        level = met * battles.chances_at_equal_length(games)
        return np.array([win_rates(met, won, rival), win_rates(met, level, rival), battles.ratings(games)])

    values, draws = _resampled(figures, battles, resamples)
    prompts = _prompt_counts(battles, decided)
    rated = prompts if rival is None else _prompt_counts(battles, decided & battles.involving(rival))
    places = _places(names, values[2], draws[:, 2], prompts)
    corrections = _corrections(played, rival, resamples)

    def rate(figure: int, at: int) -> Estimate | None:
        if np.isnan(values[figure, at]):
            return None
        return as_rate(spread_interval(values[figure, at], draws[:, figure, at], rated[at]), rated[at])

    order = sorted(range(len(names)), key=lambda at: -round(values[2, at], 6))
    means, sizes = _mean_scores(played.responses, len(names)), met.sum(axis=1).astype(int).tolist()
    standings = [
        Standing(names[at], rate(0, at), rate(1, at), places[at], means[at], sizes[at], prompts[at], corrections[at])
        for at in order
    ]
    counts = {
        "prompts": len(np.unique(battles.prompts[decided])),
        "battles": int(decided.sum()),
        "ties": int(np.sum(played.judged == 0.5)),
        "undecided": int((~decided).sum()),
        "labelled": int(np.sum(~np.isnan(played.labelled))),
    }
    matrix = [[float(won[at, to] / met[at, to]) if met[at, to] else None for to in order] for at in order]
    notes = [*warnings, *_warnings(played, standings, counts)]
    return Leaderboard(judge, labels * any(corrections), baseline, standings, matrix, counts, notes)


def _checked(played: Tournament, met: Floats, baseline: str | None) -> int | None:
    """Refuses systems that cannot be put in one order. Returns the baseline's number."""
    names = played.names
    if len(names) < 2:
        raise JudgecError(
            f"The rows name {f'only the system {names[0]}' if names else 'no system'}, so there is nothing to rank.",
            "Give one file for each system, or a field that names it: `system`, `model_a` and `model_b`, or --system.",
        )
    if not len(played.judged):
        raise JudgecError(
            "No two systems answer the same prompt.",
            "Run them on the same prompts. If only the wording differs, match rows with --pair-by id.",
        )
    if not met.any():
        raise JudgecError("The judge decided no battle.", "See why it abstains or fails with `judgec run`.")
    if len(groups := islands(met)) > 1:
        listed = "; ".join(", ".join(names[at] for at in group) for group in groups)
        raise JudgecError(
            f"No decided battle links these sets of systems, so they have no common scale: {listed}.",
            "Add prompts that systems of different sets both answer, or rank each set alone.",
        )
    if baseline is not None and baseline not in names:
        raise JudgecError(f"There is no system {baseline}.", f"The systems are {', '.join(names)}.")
    return None if baseline is None else names.index(baseline)


def _resampled(figures: Callable[[Floats], Floats], battles: Battles, resamples: int) -> tuple[Floats, Floats]:
    draws = [figures(weights) for weights in resampled_weights(battles.prompts, resamples)]
    return figures(np.ones(len(battles.prompts))), np.array(draws)


def _prompt_counts(battles: Battles, chosen: np.ndarray) -> list[int]:
    return [len(np.unique(battles.prompts[chosen & battles.involving(at)])) for at in range(battles.systems)]


def _mean_scores(responses: Responses, systems: int) -> list[float | None]:
    scores = (responses.scores[(responses.systems == at) & ~np.isnan(responses.scores)] for at in range(systems))
    return [float(each.mean()) if len(each) else None for each in scores]


def _places(names: list[str], ratings: Floats, draws: Floats, prompts: list[int]) -> list[Place]:
    """Two systems are told apart by the interval of their difference. Their own intervals may still overlap."""

    def is_above(one: int, other: int) -> bool:
        count = min(prompts[one], prompts[other])
        gap = spread_interval(ratings[one] - ratings[other], draws[:, one] - draws[:, other], count)
        return count >= _FEWEST_TO_SEPARATE and gap.low is not None and gap.low > 1e-6

    everyone = np.argsort(-ratings, kind="stable").tolist()
    above = np.array([[is_above(one, other) for other in range(len(names))] for one in range(len(names))])
    return [
        Place(
            spread_interval(ratings[at], draws[:, at], prompts[at]),
            1 + int(above[:, at].sum()),
            len(names) - int(above[at].sum()),
            [names[other] for other in everyone if other != at and not above[at, other] and not above[other, at]],
        )
        for at in range(len(names))
    ]


def powered_win_rate(played: Tournament, system: int, rival: int | None = None) -> Powered | None:
    """An undecided battle is predicted as a tie. Any prediction is valid here, since the labels correct it."""
    chosen = played.battles.involving(system, rival) & (system != rival)
    is_first = played.battles.first[chosen] == system
    credits = (np.nan_to_num(played.judged[chosen], nan=0.5), played.labelled[chosen])
    predictions, labels = (np.where(is_first, each, 1 - each) for each in credits)
    return powered_mean(predictions, labels, played.battles.prompts[chosen], is_rate=True)


def powered_mean_label(responses: Responses, system: int) -> Powered | None:
    own, known, scored = responses.systems == system, ~np.isnan(responses.labels), ~np.isnan(responses.scores)
    if not known.any() or not scored.any():
        return None
    # The judge's scale is its own, so its ranks are stretched to the spread of the labels.
    predictions = np.zeros(len(scored))
    standing = ranks(responses.scores[scored])
    predictions[scored] = (standing - standing.mean()) / (standing.std() or 1.0) * responses.labels[known].std()
    is_rate = bool(np.isin(responses.labels[known], (0, 1)).all())
    mean = powered_mean(predictions[own], responses.labels[own], responses.prompts[own], is_rate=is_rate)
    ends = float(responses.labels[known].min()), float(responses.labels[known].max())
    if mean is None or is_rate:
        return mean
    estimate, alone = (Estimate(*np.clip(np.array(each), *ends).tolist()) for each in mean[:2])
    return mean._replace(estimate=estimate, labels_alone=alone)


def _corrections(played: Tournament, rival: int | None, resamples: int) -> list[Correction | None]:
    systems = range(len(played.names))
    rates = [powered_win_rate(played, at) for at in systems]
    places: Sequence[Place | None] = [None] * len(rates)
    if all(rates):
        places = _powered_places(played, float(np.mean([each.reliance for each in rates if each])), resamples)
    if rival is not None:
        rates = [powered_win_rate(played, at, rival) for at in systems]
    found = [Correction(rates[at], powered_mean_label(played.responses, at), places[at]) for at in systems]
    return [each if any(each) else None for each in found]


def _powered_places(played: Tournament, reliance: float, resamples: int) -> list[Place]:
    """Bradley-Terry on PPI's loss: the labels' loss, plus the judge's on all battles less that on the labelled."""
    known = ~np.isnan(played.labelled)
    labels, predictions = np.nan_to_num(played.labelled), np.nan_to_num(played.judged, nan=0.5)

    def ratings(weights: Floats) -> Floats:
        shift = reliance * weights * (weights @ known / weights.sum() - known)
        return played.battles.ratings(Games(weights * known + shift, weights * labels + shift * predictions))

    return _places(played.names, *_resampled(ratings, played.battles, resamples), _prompt_counts(played.battles, known))


def _warnings(played: Tournament, standings: list[Standing], counts: dict[str, int]) -> Iterator[str]:
    if counts["prompts"] < _FEW_PROMPTS:
        yield f"With {counts['prompts']} prompts, only large gaps can show."
    if counts["undecided"]:
        yield f"The judge abstained or failed in {counts['undecided']:,} battles, which are left out."
    total = len(np.unique(played.responses.prompts))
    for at, name in enumerate(played.names):
        if 0 < (answered := len(np.unique(played.responses.prompts[played.responses.systems == at]))) < total:
            yield f"{name} answers {answered:,} of the {total:,} prompts, and is compared on those alone."
    for each in standings:
        if each.win_rate and each.win_rate.value in (0, 1):
            yield f"{each.name} won or lost every battle, so the size of its gap in rating is unknown."
    has_labels = counts["labelled"] or not np.isnan(played.responses.labels).all()
    if has_labels and (short := [each.name for each in standings if not each.corrected]):
        yield f"A correction needs labels on {FEWEST_PROMPTS} of a system's prompts. Too few: {', '.join(short)}."
