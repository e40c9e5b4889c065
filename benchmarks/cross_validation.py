"""Scoring a judge only on prompts that its weights have not seen."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import judgec
from judgec.evaluation.evidence import prompt_key, weights_of, with_weights
from judgec.evaluation.fitting import Method, fit
from judgec.evaluation.observed import Observed, observe
from judgec.evaluation.truth import Truth
from judgec.judging.combine import Combiner
from judgec.spec.bundle import Bundle
from judgec.spec.rows import Row

FOLDS = 5
UNEDITED = Path(__file__).with_name("unedited")


def observed_on(
    judge_name: str | Path, rows: Iterable[Row], target: str | None = None
) -> tuple[Bundle, list[Observed]]:
    with judgec.load(judge_name) as judge:
        return judge.bundle, observe(judge, rows, Truth(target))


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
    weights = weights_of(bundle.manifest)
    scores = np.array([outcome.scores for each in training for outcome in each.outcomes], dtype=float)
    sway = weights.shares() * np.ma.masked_invalid(scores).std(axis=0).filled(0)
    shares = weights.shares() * (np.argsort(np.argsort(-sway)) < count)
    return replace(bundle, manifest=with_weights(bundle.manifest, weights.with_shares(shares))).validated()
