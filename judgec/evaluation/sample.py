"""A judge's verdicts beside the labels, item by item, and their agreement."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.labels import CREDIT
from judgec.evaluation.observed import Observations
from judgec.stats.agreement import Statistic, auc_of, mean_of, on_known, spearman_of
from judgec.stats.basics import Estimate, Floats, Ints
from judgec.stats.resampling import never_certain, value_of, weighted_interval, with_unseen, within

Metric = Literal["accuracy", "spearman", "auc"]
CHANCE = {"accuracy": 0.5, "auc": 0.5, "spearman": 0.0}


@dataclass(frozen=True)
class Sample:
    """An item is one labelled response, or two of one row. For two, a value is the first's credit: 1, 0.5 or 0."""

    labelled: LabelledSet
    # The positions of each item's responses. They are equal for a lone one.
    first: Ints
    second: Ints
    # NaN where the judge gave no verdict.
    judge: Floats

    @classmethod
    def of(cls, observed: Observations, criterion: str | None = None) -> Self:
        """The judge's verdicts, or those of one criterion alone. Rows on which it failed are no items."""
        labelled = observed.labelled
        lone = np.flatnonzero(labelled.is_lone)
        first, second = labelled.couples.T if labelled.is_compared else (lone, lone)
        made = cls(labelled, first, second, np.zeros(len(first)))
        made = made.subset(~np.isnan(labelled.ratings[first]) & ~observed.has_failed[made.rows])
        judge = made.by_item(observed.criterion_scores(criterion) if criterion else observed.scores)
        if labelled.is_compared and not criterion:
            for item, at in enumerate(made.rows.tolist()):
                if labelled.rows[at].shape == "pair":
                    judge[item] = CREDIT.get(observed.results[at].verdict or "", np.nan)
        return replace(made, judge=judge)

    def __len__(self) -> int:
        return len(self.first)

    @property
    def is_compared(self) -> bool:
        return self.labelled.is_compared

    @property
    def rows(self) -> Ints:
        return self.labelled.owner[self.first]

    @property
    def groups(self) -> Ints:
        return self.labelled.groups[self.rows]

    @cached_property
    def human(self) -> Floats:
        return self.by_item(self.labelled.ratings)

    @property
    def length(self) -> Floats:
        """What "longer wins" says."""
        return self.by_item(self.labelled.lengths)

    @cached_property
    def metric(self) -> Metric:
        ratings = self.labelled.ratings
        return (
            "accuracy"
            if self.is_compared
            else "auc"
            if len(np.unique(ratings[~np.isnan(ratings)])) == 2
            else "spearman"
        )

    def by_item(self, by_response: Floats) -> Floats:
        if not self.is_compared:
            return by_response[self.first]
        return np.asarray(0.5 + 0.5 * np.sign(by_response[self.first] - by_response[self.second]))

    def positions(self, item: int) -> tuple[int, ...]:
        """Where the item's responses stand in their row."""
        start = self.labelled.starts[self.labelled.owner[self.first[item]]]
        return tuple(dict.fromkeys(int(each[item] - start) for each in (self.first, self.second)))

    def subset(self, chosen: NDArray[np.bool_]) -> Self:
        return replace(self, first=self.first[chosen], second=self.second[chosen], judge=self.judge[chosen])

    def decided(self) -> Self:
        return self.subset(~np.isnan(self.judge))

    def without_ties(self) -> Self:
        """A label that prefers neither response makes no verdict right."""
        return self.subset(self.human != 0.5) if self.is_compared else self

    def agreement(self, values: Floats) -> Statistic:
        return agreement(self.metric, values, self.human)

    def value(self, values: Floats) -> float | None:
        return value_of(self.agreement(values), len(self))

    def estimate(self, values: Floats) -> Estimate | None:
        lowest = 2 * CHANCE[self.metric] - 1
        estimate = within(weighted_interval(self.agreement(values), self.groups), lowest, 1)
        return estimate and never_certain(estimate, self.groups, lowest)

    def lead(self, values: Floats, rival: Floats) -> Estimate | None:
        """How far `values` agree better than `rival` does, on the same items."""
        rival = rival if self.is_compared else np.where(np.isnan(values), np.nan, rival)
        ours, theirs, reach = self.agreement(values), self.agreement(rival), 2 - 2 * CHANCE[self.metric]
        lead = weighted_interval(lambda weights: ours(weights) - theirs(weights), self.groups)
        return within(lead and with_unseen(lead, self.groups, reach), -reach, reach)


def agreement(metric: Metric, values: Floats, human: Floats) -> Statistic:
    """Where a value is missing, a pair counts half and a lone response is left out."""
    if metric == "accuracy":
        values = np.nan_to_num(values, nan=0.5)
        return mean_of(values * human + (1 - values) * (1 - human))
    if metric == "auc" and len(human):
        return on_known(auc_of, values, (human - human.min()) / (np.ptp(human) or 1.0))
    return on_known(spearman_of, values, human)
