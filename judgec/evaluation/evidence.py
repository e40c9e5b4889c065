"""Between a judge's own types and the arrays that voting works on."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from judgec.evaluation.observed import Observations
from judgec.spec.manifest import Manifest
from judgec.stats.basics import Ints
from judgec.voting.weights import Evidence, Weights

_RIVALS_PER_RESPONSE, _MOST_DRAWN = 12, 60_000
_SIGNIFICANT_DIGITS = 5


class Gathered(NamedTuple):
    evidence: Evidence
    # The positions, among all the responses, of those that the evidence holds.
    responses: Ints
    # For each comparison, the rows and the groups of its two responses.
    rows: Ints
    groups: Ints

    def among(self, rows: np.ndarray) -> Evidence:
        """The comparisons that involve only these rows."""
        return self.evidence if rows.all() else self.evidence.subset(np.asarray(rows[self.rows].all(axis=1)))


def gather(observed: Observations, *, labelled: bool) -> Gathered:
    """Responses in one row are compared with each other, and lone responses with other lone ones at random."""
    known = observed.labelled
    # No weight can change a veto, an error or an abstention, so those teach nothing.
    usable = np.array([side.status == "ok" and not side.broken for side in observed.sides], dtype=bool)
    usable &= ~np.isnan(known.ratings) | (not labelled)
    pairs = known.couples[usable[known.couples].all(axis=1)]
    worth = 2 / np.maximum(2, np.bincount(known.owner, usable, len(known))[known.owner[pairs[:, 0]]])
    if len(lone := np.flatnonzero(usable & known.is_lone)) > 1:
        rivals = min(max(1, min(_RIVALS_PER_RESPONSE, _MOST_DRAWN // len(lone))), len(lone) - 1)
        shuffled = np.random.default_rng(0).permutation(lone)
        pairs = np.vstack([pairs, *(np.c_[shuffled, np.roll(shuffled, step)] for step in range(1, rivals + 1))])
        worth = np.r_[worth, np.full(rivals * len(lone), 1 / rivals)]
    outcomes = 0.5 + 0.5 * np.sign(known.ratings[pairs[:, 0]] - known.ratings[pairs[:, 1]]) if labelled else None
    evidence = Evidence(observed.program_scores[usable], (np.cumsum(usable) - 1)[pairs], outcomes, worth)
    return Gathered(evidence, np.flatnonzero(usable), known.owner[pairs], known.groups[known.owner[pairs]])


def weights_of(manifest: Manifest) -> Weights:
    criteria = manifest.criteria
    return Weights(
        programs=np.array([entry.weight for entry in manifest.programs]),
        criteria=np.array([criterion.weight for criterion in criteria]),
        owner=np.array([at for at, criterion in enumerate(criteria) for _ in criterion.programs], dtype=np.intp),
        stated=np.array([criterion.weight_stated for criterion in criteria]),
        penalty=np.array([criterion.penalty for criterion in criteria]),
        sharpness=manifest.voting.sharpness,
    )


def with_weights(manifest: Manifest, weights: Weights) -> Manifest:
    criteria = []
    for at, criterion in enumerate(manifest.criteria):
        own = weights.programs[weights.owner == at]
        programs = tuple(
            replace(entry, weight=_rounded(weight / (own.sum() or 1.0)))
            for entry, weight in zip(criterion.programs, own, strict=True)
        )
        weight = criterion.weight if criterion.weight_stated else _rounded(weights.criteria[at])
        criteria.append(
            replace(criterion, weight=weight, programs=criterion.programs if criterion.vetoes else programs)
        )
    voting = replace(manifest.voting, sharpness=_rounded(weights.sharpness))
    return replace(manifest, criteria=tuple(criteria), voting=voting)


def without_idle_programs(manifest: Manifest) -> Manifest:
    criteria = (
        replace(each, programs=tuple(entry for entry in each.programs if entry.weight > 0))
        for each in manifest.criteria
    )
    return replace(manifest, criteria=tuple(criteria))


def _rounded(value: float) -> float:
    return float(f"{value:.{_SIGNIFICANT_DIGITS}g}")
