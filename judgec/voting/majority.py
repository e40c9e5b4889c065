"""Votes, and the voter that counts each program once."""

from dataclasses import replace

import numpy as np

from judgec.stats.basics import Floats, sigmoid
from judgec.stats.calibration import fit_sharpness
from judgec.voting.weights import Evidence, Weights

# A gap under this share of a program's usual one is too slight to vote on.
_SLIGHT = 0.1
# No criterion of the rubric is silenced altogether.
_LEAST_SHARE_OF_LARGEST = 0.01


def usual_gaps(gaps: Floats) -> Floats:
    """Each program's mean gap where it sees one."""
    seen = np.count_nonzero(gaps, axis=0)
    return np.where(seen, np.abs(gaps).sum(axis=0) / np.maximum(seen, 1), 1.0)


def cast_votes(gaps: Floats) -> Floats:
    """+1 for the first response, -1 for the second, 0 to abstain."""
    return np.asarray(np.sign(gaps) * (np.abs(gaps) > _SLIGHT * usual_gaps(gaps)), dtype=float)


class MajorityVote:
    def vote_weights(self, votes: Floats) -> Floats:
        """The log-odds that each program's vote adds. None is negative, so a unanimous vote always stands."""
        return np.ones(votes.shape[1])

    def fit(self, evidence: Evidence, present: Weights) -> Weights:
        """Each response must get one score, so a vote's weight becomes the weight of one usual gap."""
        gaps = evidence.gaps()
        votes = cast_votes(gaps)
        per_vote = self.vote_weights(votes)
        _, kind, copies = np.unique(votes, axis=1, return_inverse=True, return_counts=True)
        per_kind = per_vote * copies[kind.ravel()]
        per_vote = np.maximum(per_kind, _LEAST_SHARE_OF_LARGEST * (per_kind.max() or 1.0)) / copies[kind.ravel()]
        weights = present.with_shares(per_vote / usual_gaps(gaps))
        scores = weights.score(evidence.scores)
        score_gaps = np.nan_to_num(scores[evidence.pairs[:, 0]] - scores[evidence.pairs[:, 1]])
        sharpness = fit_sharpness(score_gaps, sigmoid(votes @ per_vote), np.ones(len(votes)), present.sharpness)
        return replace(weights, sharpness=sharpness)
