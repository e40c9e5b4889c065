"""Scoring a judge only on prompts that its weights have not seen."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from judgec.judging.combine import Combiner
from judgec.judging.evidence import prompt_key
from judgec.judging.fitting import Method, fit
from judgec.judging.observed import Observed
from judgec.spec.bundle import Bundle
from judgec.spec.rows import Row
from judgec.voting.stats import group_numbers, rate_interval

FOLDS = 5
DIRECTIONS = {"a": 1.0, "b": -1.0, "tie": 0.0, None: np.nan}


def is_development(row: Row) -> bool:
    """The half of the prompts whose mistakes were read."""
    return hashlib.sha256(row.prompt.encode()).digest()[0] % 2 == 0


def fold_of(row: Row) -> int:
    return int(prompt_key(row), 16) % FOLDS


def rescored(observed: Sequence[Observed], original: Bundle, fitted: Bundle) -> list[Observed]:
    """The same program outputs under new weights, without running anything again."""
    kept = [at for at, file in enumerate(original.sources) if file in fitted.sources]
    combiner = Combiner(fitted.manifest)
    again = []
    for each in observed:
        outcomes = [
            outcome._replace(
                scores=[outcome.scores[at] for at in kept],
                errors={new: outcome.errors[at] for new, at in enumerate(kept) if at in outcome.errors},
            )
            for outcome in each.outcomes
        ]
        result = combiner.result(each.row, [combiner.score(outcome) for outcome in outcomes])
        again.append(each._replace(result=result, outcomes=tuple(outcomes)))
    return again


def cross_validated(
    bundle: Bundle,
    observed: Sequence[Observed],
    method: Method = "supervised",
    labels: int | None = None,
    programs: int | None = None,
    seed: int = 0,
) -> list[Observed]:
    """Every row, judged after `judgec fit` on the other folds: on `labels` of their rows, keeping `programs`."""
    judged = list(observed)
    for fold in range(FOLDS):
        training = [each for each in observed if fold_of(each.row) != fold]
        if labels:
            training = [training[at] for at in np.random.default_rng([seed, fold]).permutation(len(training))[:labels]]
        fitted = fit(bundle, training, method=method, hold_out=False).bundle
        if programs:
            fitted = _strongest(fitted, rescored(training, bundle, fitted), programs)
        tested = [at for at, each in enumerate(observed) if fold_of(each.row) == fold]
        for at, each in zip(tested, rescored([observed[at] for at in tested], bundle, fitted), strict=True):
            judged[at] = each
    return judged


def _strongest(bundle: Bundle, training: Sequence[Observed], count: int) -> Bundle:
    """Only the programs that move the score most: their share of it times their spread on the training rows."""
    from judgec.judging.evidence import weights_of, with_weights

    weights = weights_of(bundle.manifest)
    scores = np.array([outcome.scores for each in training for outcome in each.outcomes], dtype=float)
    sway = weights.shares() * np.ma.masked_invalid(scores).std(axis=0).filled(0)
    shares = weights.shares() * (np.argsort(np.argsort(-sway)) < count)
    return replace(bundle, manifest=with_weights(bundle.manifest, weights.with_shares(shares))).validated()


class Verdicts(NamedTuple):
    """A judge's verdicts on the pairs of one set that are not labelled tie: 1 for a, -1 for b, 0 a tie, NaN none."""

    rows: list[Row]
    directions: np.ndarray

    @classmethod
    def of(cls, observed: Sequence[Observed]) -> "Verdicts":
        decided = [each for each in observed if each.row.label != "tie"]
        return cls([each.row for each in decided], np.array([DIRECTIONS[each.result.winner] for each in decided]))

    def longer_wins(self) -> "Verdicts":
        gaps = [len(row.responses[0]) - len(row.responses[1]) for row in self.rows]
        return Verdicts(self.rows, np.sign(gaps).astype(float))

    def half(self, development: bool) -> "Verdicts":
        chosen = [at for at, row in enumerate(self.rows) if is_development(row) == development]
        return Verdicts([self.rows[at] for at in chosen], self.directions[chosen])

    @property
    def credits(self) -> np.ndarray:
        return 0.5 + 0.5 * np.nan_to_num(self.directions) * [DIRECTIONS[row.label] for row in self.rows]

    @property
    def accuracy(self) -> float:
        return 100 * float(self.credits.mean())

    @property
    def interval(self) -> tuple[float, float]:
        _, low, high = rate_interval(self.credits, group_numbers([prompt_key(row) for row in self.rows]))
        return 100 * low, 100 * high
