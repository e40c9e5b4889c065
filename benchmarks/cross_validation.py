"""Scoring a judge only on prompts that its weights have not seen."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

import judgec
from judgec.evaluation.evidence import weights_of, with_weights, without_idle_programs
from judgec.evaluation.fitting import Method, fit
from judgec.evaluation.labelled_set import LabelledSet, group_key
from judgec.evaluation.observed import Observations, observe
from judgec.runtime.sandbox import Outcome
from judgec.spec.bundle import Bundle
from judgec.spec.rows import Row

FOLDS = 5
UNEDITED = Path(__file__).with_name("unedited")


def observed_on(judge_name: str | Path, rows: Iterable[Row], target: str | None = None) -> tuple[Bundle, Observations]:
    with judgec.load(judge_name) as judge:
        return judge.bundle, observe(judge, LabelledSet.read(rows, target))


def is_development(row: Row) -> bool:
    """The half of the prompts whose mistakes were read."""
    return hashlib.sha256(row.prompt.encode()).digest()[0] % 2 == 0


def fold_of(row: Row) -> int:
    return int(group_key(row), 16) % FOLDS


def rescored(observed: Observations, original: Bundle, fitted: Bundle) -> Observations:
    """The same program outputs under new weights, without running anything again."""
    kept = [at for at, file in enumerate(original.sources) if file in fitted.sources]

    def narrowed(outcome: Outcome) -> Outcome:
        parts = ("errors", "reasons", "inapplicable")
        own = {
            name: {new: said[at] for new, at in enumerate(kept) if at in said}
            for name in parts
            for said in [getattr(outcome, name)]
        }
        return outcome._replace(scores=[outcome.scores[at] for at in kept], **own)

    return replace(observed, outcomes=tuple(tuple(map(narrowed, own)) for own in observed.outcomes)).under(
        fitted.manifest
    )


def cross_validated(
    bundle: Bundle,
    observed: Observations,
    method: Method = "supervised",
    labels: int | None = None,
    programs: int | None = None,
    seed: int = 0,
) -> Observations:
    """Every row, judged after `judgec fit` on the other folds: on `labels` of their rows, keeping `programs`."""
    results, folds = list(observed.results), np.array(list(map(fold_of, observed.labelled.rows)))
    for fold in range(FOLDS):
        training, tested = observed.subset(folds != fold), np.flatnonzero(folds == fold)
        if labels:
            training = training.subset(np.random.default_rng([seed, fold]).permutation(len(training))[:labels])
        fitted = fit(bundle, training, method=method, hold_out=False).bundle
        if programs:
            fitted = _strongest(fitted, rescored(training, bundle, fitted), programs)
        for at, result in zip(tested, rescored(observed.subset(tested), bundle, fitted).results, strict=True):
            results[at] = result
    return replace(observed, results=tuple(results))


def _strongest(bundle: Bundle, training: Observations, count: int) -> Bundle:
    """Only the programs that move the score most: their share of it times their spread on the training rows."""
    weights = weights_of(bundle.manifest)
    sway = weights.shares() * np.ma.masked_invalid(training.program_scores).std(axis=0).filled(0)
    shares = weights.shares() * (np.argsort(np.argsort(-sway)) < count)
    manifest = without_idle_programs(with_weights(bundle.manifest, weights.with_shares(shares)))
    return replace(bundle, manifest=manifest).validated()
