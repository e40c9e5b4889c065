"""Three questions that one figure would blur: the order of systems, the level of the scores, and single rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judgec.evaluation.sample import CHANCE, Metric, Sample, agreement
from judgec.evaluation.systems import MOST_SYSTEMS, Names
from judgec.stats.agreement import Statistic, kendall, mean_of, means_by_system
from judgec.stats.basics import Estimate, Floats, group_numbers
from judgec.stats.resampling import value_of, weighted_interval, within

Scale = tuple[float, float]

FEWEST_SYSTEMS = 3
_USUAL_SCALES = ((0, 1), (1, 3), (1, 5), (0, 5), (1, 7), (1, 10), (0, 10), (0, 100))
_FEWEST_WITH_VOTES = 10
# A few stray scores do not put a judge on a scale of its own.
_MOSTLY = 0.9


class SystemMeans(NamedTuple):
    name: str
    judge: float
    human: float


class OrderAgreement(NamedTuple):
    """Kendall's tau between the systems' means (or win rates) by the judge and by people."""

    tau: Estimate | None
    length_baseline: float | None
    systems: list[SystemMeans]


class Offset(NamedTuple):
    """Judge less people: in the labels' points for single responses, and in the share of wins for side a of pairs."""

    estimate: Estimate
    # For single responses: the labels' scale, and the judge's where it had to be mapped onto that.
    scale: Scale | None = None
    mapped_from: Scale | None = None
    # For pairs: how much more often than people the judge prefers the longer response.
    toward_longer: Estimate | None = None


class HumanAgreement(NamedTuple):
    """One person's label against the others' on the same row, and the judge's against those same others."""

    humans: Estimate
    judge: Estimate
    lead: Estimate
    rows: int


class RowAgreement(NamedTuple):
    metric: Metric
    estimate: Estimate | None
    length_baseline: float | None
    n: int
    prompts: int
    # The share of the labelled items that the judge decided, which are the ones measured.
    coverage: float


def row_agreement(sample: Sample) -> RowAgreement:
    """Undecided items and pairs labelled as ties are left out, and a judge's tie counts half."""
    decided = sample.decided()
    kept, coverage = decided.without_ties(), len(decided) / max(1, len(sample))
    count = len(np.unique(kept.groups))
    return RowAgreement(kept.metric, kept.estimate(kept.judge), kept.value(kept.length), len(kept), count, coverage)


def votes_on(sample: Sample) -> list[tuple[float, ...]]:
    """For each item, each person's own label."""
    labels = (sample.labelled.labels[at] for at in sample.rows.tolist())
    return [label.votes.get("", ()) if label else () for label in labels]


def human_agreement(sample: Sample) -> HumanAgreement | None:
    # Each person in turn is held out: (item, their label, the others' label, the share of the item).
    turns = []
    for at, given in enumerate(votes_on(sample)):
        votes = [vote for vote in given if vote != 0.5 or not sample.is_compared]
        for vote in votes if len(votes) > 1 else ():
            turns.append((at, vote, round((sum(votes) - vote) / (len(votes) - 1), 9), 1 / len(votes)))
    if len({turn[0] for turn in turns}) < _FEWEST_WITH_VOTES:
        return None
    positions, own, others, share = np.array(turns).T
    rows, metric = positions.astype(np.intp), sample.metric
    humans, judge = (agreement(metric, each, others) for each in (own, sample.judge[rows]))
    statistics: tuple[Statistic, ...] = (
        lambda weights: humans(weights * share),
        lambda weights: judge(weights * share),
        lambda weights: judge(weights * share) - humans(weights * share),
    )
    first, second, lead = (weighted_interval(each, sample.groups[rows]) for each in statistics)
    first, second = (within(each, 2 * CHANCE[metric] - 1, 1) for each in (first, second))
    lead = within(lead, 2 * CHANCE[metric] - 2, 2 - 2 * CHANCE[metric])
    return HumanAgreement(first, second, lead, len(np.unique(rows))) if first and second and lead else None


def order_agreement(sample: Sample, names: Sequence[Names], judge: Floats) -> OrderAgreement | None:
    """`judge` is the sample's, on the labels' scale. None unless the rows name enough systems."""
    entries = [
        (at, side, names[row][position])
        for at, row in enumerate(sample.rows.tolist())
        if names[row]
        for side, position in enumerate(sample.positions(at))
    ]
    everyone = list(dict.fromkeys(name for _, _, name in entries))
    if not FEWEST_SYSTEMS <= len(everyone) <= MOST_SYSTEMS:
        return None
    rows, is_second = (np.array([entry[column] for entry in entries], dtype=np.intp) for column in (0, 1))
    systems, ones = group_numbers([name for _, _, name in entries]), np.ones(len(entries))
    ours, theirs, length = (
        np.where(is_second, 1 - one[rows], one[rows]) for one in (judge, sample.human, sample.length)
    )

    def tau_of(values: Floats) -> Statistic:
        return lambda weights: kendall(*(means_by_system(each, systems, weights) for each in (values, theirs)))

    means = zip(everyone, *(means_by_system(each, systems, ones).tolist() for each in (ours, theirs)), strict=True)
    return OrderAgreement(
        within(weighted_interval(tau_of(ours), sample.groups[rows]), -1, 1),
        value_of(tau_of(length), len(entries)),
        sorted(map(SystemMeans._make, means), key=lambda each: -each.human),
    )


def offset(sample: Sample, stated: Scale | None, *, is_share: bool) -> tuple[Offset | None, Floats]:
    """The offset, and the judge's scores on the labels' scale. `is_share`: they are known to run from 0 to 1."""
    judge = sample.judge
    if not len(judge):
        return None, judge
    scale = own = longer = None
    if sample.is_compared:
        lean = mean_of((judge - sample.human) * (2 * sample.length - 1))
        longer = within(weighted_interval(lean, sample.groups), -1, 1)
    else:
        scale = stated or _usual_scale(sample.human)
        # A judge that was asked for 1 to 5 may round a little beyond it.
        slack = (scale[1] - scale[0]) / 20
        is_alike = np.mean((judge >= scale[0] - slack) & (judge <= scale[1] + slack)) >= _MOSTLY
        own = (0.0, 1.0) if is_share or (judge.min() >= 0 and judge.min() < judge.max() <= 1) else None
        own = own or (scale if is_alike else _usual_scale(judge))
        judge = scale[0] + (judge - own[0]) * (scale[1] - scale[0]) / (own[1] - own[0])
    reach = scale[1] - scale[0] if scale else 1.0
    gaps = judge - sample.human
    reach = max(reach, float(np.abs(gaps).max()))
    estimate = within(weighted_interval(mean_of(gaps), sample.groups), -reach, reach)
    return estimate and Offset(estimate, scale, None if own == scale else own, longer), judge


def _usual_scale(values: Floats) -> Scale:
    low, high = float(values.min()), float(values.max())
    fitting = (each for each in _USUAL_SCALES if each[0] <= low and high <= each[1])
    first, last = next(fitting, (low, max(high, low + 1)))
    return float(first), float(last)
