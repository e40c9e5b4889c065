"""Three questions that one figure would blur: the order of systems, the level of the scores, and single rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judgec.evaluation.report_card import Metric
from judgec.evaluation.systems import MOST_SYSTEMS, Names
from judgec.evaluation.trust_samples import Sample
from judgec.stats.agreement import Statistic, auc_of, kendall, mean_of, means_by_system, spearman_of
from judgec.stats.basics import Estimate, Floats, group_numbers
from judgec.stats.resampling import weighted_interval, within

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
    """Pairs labelled as ties are left out, and a judge's tie counts half."""
    kept = sample.human != 0.5 if sample.is_compared else np.ones(len(sample.human), dtype=bool)
    metric, human, prompts = _metric(sample), sample.human[kept], sample.prompts[kept]
    estimate = within(weighted_interval(_agreement(metric, sample.judge[kept], human), prompts), _lowest(metric), 1)
    count = len(np.unique(prompts))
    if estimate and estimate.low is not None and estimate.high is not None:
        # No miss on a few prompts is not certainty.
        unseen = 1 - 0.025 ** (1 / count)
        estimate = estimate._replace(low=min(estimate.low, 1 - unseen), high=max(estimate.high, unseen))
    length = _at_full_weight(_agreement(metric, sample.length[kept], human), len(human))
    return RowAgreement(metric, estimate, length, len(human), count, len(sample.items) / max(1, sample.labelled))


def human_agreement(sample: Sample) -> HumanAgreement | None:
    # Each person in turn is held out: (item, their label, the others' label, the share of the item).
    turns = []
    for at, item in enumerate(sample.items):
        votes = [vote for vote in item.votes if vote != 0.5 or not sample.is_compared]
        for vote in votes if len(votes) > 1 else ():
            turns.append((at, vote, round((sum(votes) - vote) / (len(votes) - 1), 9), 1 / len(votes)))
    if len({turn[0] for turn in turns}) < _FEWEST_WITH_VOTES:
        return None
    positions, own, others, share = np.array(turns).T
    rows, metric = positions.astype(np.intp), _metric(sample)
    humans, judge = (_agreement(metric, each, others) for each in (own, sample.judge[rows]))
    statistics: tuple[Statistic, ...] = (
        lambda weights: humans(weights * share),
        lambda weights: judge(weights * share),
        lambda weights: judge(weights * share) - humans(weights * share),
    )
    first, second, lead = (weighted_interval(each, sample.prompts[rows]) for each in statistics)
    first, second = (within(each, _lowest(metric), 1) for each in (first, second))
    return HumanAgreement(first, second, lead, len(np.unique(rows))) if first and second and lead else None


def order_agreement(sample: Sample, names: Sequence[Names], judge: Floats) -> OrderAgreement | None:
    """`judge` is the sample's, on the labels' scale. None unless the rows name enough systems."""
    entries = [(at, side, name) for at, each in enumerate(sample.systems(names)) for side, name in enumerate(each)]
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
        within(weighted_interval(tau_of(ours), sample.prompts[rows]), -1, 1),
        _at_full_weight(tau_of(length), len(entries)),
        sorted(map(SystemMeans._make, means), key=lambda each: -each.human),
    )


def offset(sample: Sample, stated: Scale | None, *, is_share: bool) -> tuple[Offset | None, Floats]:
    """The offset, and the judge's scores on the labels' scale. `is_share`: they are known to run from 0 to 1."""
    judge = sample.judge
    if not len(judge):
        return None, judge
    scale = own = longer = None
    if sample.is_compared:
        longer = weighted_interval(mean_of((judge - sample.human) * (2 * sample.length - 1)), sample.prompts)
    else:
        scale = stated or _usual_scale(sample.human)
        # A judge that was asked for 1 to 5 may round a little beyond it.
        slack = (scale[1] - scale[0]) / 20
        is_alike = np.mean((judge >= scale[0] - slack) & (judge <= scale[1] + slack)) >= _MOSTLY
        own = (0.0, 1.0) if is_share or (judge.min() >= 0 and judge.min() < judge.max() <= 1) else None
        own = own or (scale if is_alike else _usual_scale(judge))
        judge = scale[0] + (judge - own[0]) * (scale[1] - scale[0]) / (own[1] - own[0])
    estimate = weighted_interval(mean_of(judge - sample.human), sample.prompts)
    return estimate and Offset(estimate, scale, None if own == scale else own, longer), judge


def _usual_scale(values: Floats) -> Scale:
    low, high = float(values.min()), float(values.max())
    fitting = (each for each in _USUAL_SCALES if each[0] <= low and high <= each[1])
    first, last = next(fitting, (low, max(high, low + 1)))
    return float(first), float(last)


def _metric(sample: Sample) -> Metric:
    return "accuracy" if sample.is_compared else "auc" if len(np.unique(sample.human)) == 2 else "spearman"


def _lowest(metric: Metric) -> float:
    return -1.0 if metric == "spearman" else 0.0


def _agreement(metric: Metric, values: Floats, human: Floats) -> Statistic:
    if metric == "accuracy":
        return mean_of(values * human + (1 - values) * (1 - human))
    if metric == "auc":
        return auc_of(values, (human - human.min()) / (np.ptp(human) or 1.0))
    return spearman_of(values, human)


def _at_full_weight(statistic: Statistic, size: int) -> float | None:
    with np.errstate(all="ignore"):
        value = statistic(np.ones(size)) if size else np.nan
    return None if np.isnan(value) else value
