"""Between a judge's own types and the arrays that voting works on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from judgec.evaluation.observed import Observed
from judgec.spec.bundle import fingerprint
from judgec.spec.manifest import Manifest
from judgec.spec.results import Comparison, Ranking, Score
from judgec.spec.rows import Row
from judgec.stats.basics import Floats, Ints, group_numbers
from judgec.voting.weights import Evidence, Weights

_RIVALS_PER_RESPONSE, _MOST_DRAWN = 12, 60_000
_SIGNIFICANT_DIGITS = 5


class Gathered(NamedTuple):
    evidence: Evidence
    # For each comparison, the numbers of the prompts that its two responses answer.
    prompts: Ints
    # By response.
    lengths: Floats


def prompt_key(row: Row) -> str:
    """What rows must not share between fitting and scoring: the prompt, or failing that the responses."""
    return fingerprint(row.prompt or "\n".join(sorted(row.responses)))


def gather(observed: Sequence[Observed], *, labelled: bool) -> Gathered:
    """Responses in one row are compared with each other, and lone responses with other lone ones at random."""
    scores: list[list[float | None]] = []
    ratings: list[float] = []
    keys: list[str] = []
    lengths: list[int] = []
    pairs: list[tuple[int, int]] = []
    worth: list[float] = []
    lone: list[int] = []
    for each in observed:
        if labelled and each.ratings is None:
            continue
        # No weight can change a veto, an error or an abstention, so those teach nothing.
        usable = [at for at, score in enumerate(_scores_of(each)) if score.status == "ok" and not score.broken]
        positions = range(len(scores), len(scores) + len(usable))
        scores += [each.outcomes[at].scores for at in usable]
        ratings += [each.ratings[at] if each.ratings else 0.0 for at in usable]
        keys += [prompt_key(each.row)] * len(usable)
        lengths += [len(each.row.responses[at]) for at in usable]
        lone += positions if each.row.shape == "single" else ()
        within = list(combinations(positions, 2))
        pairs += within
        worth += [2 / max(2, len(usable))] * len(within)
    if len(lone) > 1:
        rivals = max(1, min(_RIVALS_PER_RESPONSE, _MOST_DRAWN // len(lone)))
        shuffled = np.random.default_rng(0).permutation(lone)
        steps = range(1, min(rivals, len(lone) - 1) + 1)
        pairs += [
            pair for step in steps for pair in zip(shuffled.tolist(), np.roll(shuffled, step).tolist(), strict=True)
        ]
        worth += [1 / len(steps)] * (len(steps) * len(lone))
    compared = np.array(pairs, dtype=np.intp).reshape(-1, 2)
    rated = np.array(ratings)
    outcomes = 0.5 + 0.5 * np.sign(rated[compared[:, 0]] - rated[compared[:, 1]]) if labelled else None
    evidence = Evidence(np.array(scores, dtype=float), compared, outcomes, np.array(worth))
    return Gathered(evidence, group_numbers(keys)[compared], np.array(lengths, dtype=float))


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
    """The manifest with these weights. Programs whose weight is 0 are left out."""
    criteria = []
    for at, criterion in enumerate(manifest.criteria):
        own = weights.programs[weights.owner == at]
        programs = tuple(
            replace(entry, weight=_rounded(weight / own.sum()))
            for entry, weight in zip(criterion.programs, own, strict=True)
            if weight > 0
        )
        weight = criterion.weight if criterion.weight_stated else _rounded(weights.criteria[at])
        criteria.append(
            replace(criterion, weight=weight, programs=criterion.programs if criterion.vetoes else programs)
        )
    voting = replace(manifest.voting, sharpness=_rounded(weights.sharpness))
    return replace(manifest, criteria=tuple(criteria), voting=voting)


def _scores_of(observed: Observed) -> Sequence[Score]:
    result = observed.result
    if isinstance(result, Comparison):
        return [side for side in (result.a, result.b) if side]
    return result.results if isinstance(result, Ranking) else [result] if observed.outcomes else []


def _rounded(value: float) -> float:
    return float(f"{value:.{_SIGNIFICANT_DIGITS}g}")
