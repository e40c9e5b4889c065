"""Learning how reliable each program is from agreement alone.

If programs erred independently, the mean product of two programs' votes would be the product of their `skill`s (the
mean of vote times truth). Skills are fitted to those products robustly, so that pairs which err together count as
outliers. Weights then come from regressing the truth on the votes, which discounts whatever programs share.
"""

from typing import NamedTuple

import numpy as np

from judgec.voting.majority import MajorityVote
from judgec.voting.stats import Floats, Ints

# Programs whose votes correlate this much are one voter.
_SAME_VOTER = 0.9
# With fewer than three voters nothing can be learnt, and with few votes little: skills start from this accuracy.
_ASSUMED_ACCURACY, _ASSUMED_VOTES = 0.65, 10
_BEST_ACCURACY = 0.97
_ROUNDS = 100
_ORDINARY_RESIDUAL = 0.02
_RIDGE = 0.3


class Reliability(NamedTuple):
    # By program: the chance that a vote it casts is right, and the log-odds that the vote adds.
    accuracy: Floats
    weight: Floats


class LabelModel(MajorityVote):
    def vote_weights(self, votes: Floats) -> Floats:
        return self.reliability(votes).weight

    def reliability(self, votes: Floats) -> Reliability:
        distinct, kind = np.unique(votes, axis=1, return_inverse=True)
        kind = kind.ravel()
        voter = _voters(distinct)
        sizes = np.bincount(voter)
        merged = distinct @ np.eye(len(sizes))[voter] / sizes
        moments = merged.T @ merged / len(merged)
        coverage = np.abs(merged).mean(axis=0)
        skill = _skills(moments, coverage, len(merged))
        accuracy = 0.5 + 0.5 * skill / np.maximum(coverage, 1e-12)
        own = voter[kind]
        return Reliability(accuracy[own], _log_odds(moments, skill)[own] / sizes[own] / np.bincount(kind)[kind])


def _voters(votes: Floats) -> Ints:
    """Numbers the groups of near-copies from 0."""
    unit = votes / np.maximum(np.linalg.norm(votes, axis=0), 1e-12)
    alike = unit.T @ unit >= _SAME_VOTER
    group = np.arange(votes.shape[1])
    for first, second in zip(*np.nonzero(np.triu(alike, 1)), strict=True):
        group[group == group[second]] = group[first]
    return np.unique(group, return_inverse=True)[1]


def _skills(moments: Floats, coverage: Floats, count: int) -> Floats:
    assumed = (2 * _ASSUMED_ACCURACY - 1) * coverage
    if np.count_nonzero(coverage) < 3:
        return assumed
    skill = assumed.copy()
    others = 1 - np.eye(len(skill))
    trust = others
    anchor = _ASSUMED_VOTES / count * (2 * _ASSUMED_ACCURACY - 1) ** 2
    for _ in range(_ROUNDS):
        estimate = ((trust * moments) @ skill + anchor * assumed) / (trust @ skill**2 + anchor)
        # Agreement cannot tell a reversed program from a useless one, so no skill is negative.
        skill = (skill + np.clip(estimate, 0, (2 * _BEST_ACCURACY - 1) * coverage)) / 2
        trust = others / np.maximum(1, np.abs(moments - np.outer(skill, skill)) / _ORDINARY_RESIDUAL)
    return skill


def _log_odds(moments: Floats, skill: Floats) -> Floats:
    """Non-negative least squares against the covariance of the errors, by coordinate descent."""
    errors = moments - np.outer(skill, skill)
    variance = np.maximum(np.diag(errors), 1e-9)
    # The errors that programs share are estimated roughly, so they count only in part.
    errors = (1 - _RIDGE) * errors + _RIDGE * np.diag(variance)
    values, vectors = np.linalg.eigh(errors)
    errors = vectors * np.maximum(values, _RIDGE * variance.min()) @ vectors.T
    weight = np.zeros(len(skill))
    for _ in range(_ROUNDS):
        for at in range(len(skill)):
            weight[at] = max(0.0, weight[at] + (skill[at] - errors[at] @ weight) / errors[at, at])
    # A voter that others make redundant must still decide a pair on which it votes alone.
    return np.asarray(2 * weight + 1e-6 * (np.diag(moments) > 0))
