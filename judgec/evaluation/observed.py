"""A labelled set with what a judge made of it, which is all that fitting and evaluating need."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from judgec.evaluation.labelled_set import LabelledSet, Positions
from judgec.evaluation.labels import Ratings
from judgec.judging.combine import Combiner
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import Outcome
from judgec.spec.manifest import Manifest
from judgec.spec.results import Result, Score, bare_score
from judgec.spec.rows import Row
from judgec.stats.basics import Floats


class Observed(NamedTuple):
    """One row."""

    row: Row
    result: Result
    ratings: Ratings | None
    outcomes: tuple[Outcome, ...]

    @property
    def scores(self) -> list[float | None]:
        """One for each response, or none at all for a pair that was compared whole."""
        return [side.score for side in self.result.sides]


@dataclass(frozen=True)
class Observations:
    labelled: LabelledSet
    results: tuple[Result, ...]
    # By row, what each program said of each response; empty when the results come from elsewhere.
    outcomes: tuple[tuple[Outcome, ...], ...] = ()

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, at: int) -> Observed:
        label, outcomes = self.labelled.labels[at], self.outcomes[at] if self.outcomes else ()
        return Observed(self.labelled.rows[at], self.results[at], label and label.ratings, outcomes)

    def __iter__(self) -> Iterator[Observed]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def sides(self) -> list[Score]:
        """By response. A pair that was compared whole has two without a score."""
        pairs, blank = zip(self.labelled.rows, self.results, strict=True), bare_score(None)
        own = ((row.responses, result.sides) for row, result in pairs)
        return [side for texts, sides in own for side in (sides if len(sides) == len(texts) else [blank] * len(texts))]

    @cached_property
    def scores(self) -> Floats:
        """By response; NaN where there is none."""
        return np.array([side.score for side in self.sides], dtype=float)

    @cached_property
    def program_scores(self) -> Floats:
        """Responses by programs."""
        scores = [outcome.scores for own in self.outcomes for outcome in own]
        return np.array(scores, dtype=float) if scores else np.empty((len(self.sides), 0))

    @cached_property
    def has_failed(self) -> NDArray[np.bool_]:
        return np.array([result.status == "error" for result in self.results], dtype=bool)

    def criterion_scores(self, name: str) -> Floats:
        return np.array([side.criteria.get(name) for side in self.sides], dtype=float)

    def subset(self, chosen: Positions) -> Self:
        positions = np.arange(len(self))[chosen].tolist()
        outcomes = tuple(self.outcomes[at] for at in positions) if self.outcomes else ()
        return type(self)(self.labelled.subset(positions), tuple(self.results[at] for at in positions), outcomes)

    def against(self, labelled: LabelledSet) -> Self:
        """The same results beside other labels of the same rows."""
        return replace(self, labelled=labelled)

    def under(self, manifest: Manifest) -> Self:
        """What the same programs give under other weights, without running anything again."""
        return replace(self, results=tuple(map(Combiner(manifest).judged, self.labelled.rows, self.outcomes)))


def observe(
    judge: Judge, labelled: LabelledSet, *, timed: bool = False, advance: Callable[[int, int], object] = max
) -> Observations:
    results, outcomes = [], []
    for row, own in judge.outcomes(labelled.rows, timed=timed):
        results.append(judge.combiner.judged(row, own))
        if judge.manifest.per_row:
            from judgec.judging.routing import by_program

            own = [by_program(each, judge.manifest) for each in own]
        outcomes.append(tuple(own))
        advance(len(results), len(labelled))
    return Observations(labelled, tuple(results), tuple(outcomes))
