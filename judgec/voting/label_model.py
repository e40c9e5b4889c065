"""Learning how reliable each program is from agreement alone.

If programs erred independently, the mean product of two programs' votes would be the product of their `skill`s (the
mean of vote times truth). Skills are fitted to those products robustly, so that pairs which err together count as
outliers. Weights then come from regressing the truth on the votes, which discounts whatever programs share.
The worse the skills explain the products, the nearer the weights stay to a plain vote.
"""

from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Floats, Ints
from judgec.voting.majority import MajorityVote

# Programs whose votes correlate this much are one voter.
_SAME_VOTER = 0.9
# With fewer than three voters nothing can be learnt, and with few votes little: skills start from this accuracy.
_ASSUMED_ACCURACY, _ASSUMED_VOTES = 0.65, 10
_BEST_ACCURACY = 0.97
_ROUNDS = 100
_ORDINARY_RESIDUAL = 0.02
_LEAST_RIDGE = 0.3
# With this share of the agreement unexplained, nothing that it says of skill is believed.
_HOPELESS_MISFIT = 0.75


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
        assumed = (2 * _ASSUMED_ACCURACY - 1) * coverage
        skill = _skills(moments, coverage, assumed, len(merged))
        accuracy = 0.5 + 0.5 * skill / np.maximum(coverage, 1e-12)
        doubt = min(1.0, _misfit(merged, moments, skill) / _HOPELESS_MISFIT)
        believed = (1 - doubt) * skill + doubt * assumed
        weight = _log_odds(moments, believed, ridge=_LEAST_RIDGE + (1 - _LEAST_RIDGE) * doubt)
        own = voter[kind]
        return Reliability(accuracy[own], weight[own] / sizes[own] / np.bincount(kind)[kind])


def _voters(votes: Floats) -> Ints:
    """Numbers the groups of near-copies from 0."""
    unit = votes / np.maximum(np.linalg.norm(votes, axis=0), 1e-12)
    alike = unit.T @ unit >= _SAME_VOTER
    group = np.arange(votes.shape[1])
    for first, second in zip(*np.nonzero(np.triu(alike, 1)), strict=True):
        group[group == group[second]] = group[first]
    return np.unique(group, return_inverse=True)[1]


def _skills(moments: Floats, coverage: Floats, assumed: Floats, count: int) -> Floats:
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


def _misfit(votes: Floats, moments: Floats, skill: Floats) -> float:
    """The share of the agreement between voters that neither their skills nor sampling noise explain."""
    others = 1 - np.eye(len(skill))
    noise = ((votes**2).T @ votes**2 / len(votes) - moments**2) / len(votes)
    unexplained = np.sum(others * ((moments - np.outer(skill, skill)) ** 2 - noise))
    return float(np.sqrt(max(0.0, unexplained) / max(1e-12, np.sum(others * moments**2))))


def _log_odds(moments: Floats, skill: Floats, ridge: float) -> Floats:
    """Non-negative least squares against the covariance of the errors, by coordinate descent."""
    errors = moments - np.outer(skill, skill)
    variance = np.maximum(np.diag(errors), 1e-9)
    # The errors that programs share are estimated roughly, so they count only in part.
    errors = (1 - ridge) * errors + ridge * np.diag(variance)
    values, vectors = np.linalg.eigh(errors)
    errors = vectors * np.maximum(values, ridge * variance.min()) @ vectors.T
    weight = np.zeros(len(skill))
    for _ in range(_ROUNDS):
        for at in range(len(skill)):
            weight[at] = max(0.0, weight[at] + (skill[at] - errors[at] @ weight) / errors[at, at])
    # A voter that others make redundant must still decide a pair on which it votes alone.
    return np.asarray(2 * weight + 1e-6 * (np.diag(moments) > 0))
