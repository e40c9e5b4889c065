"""Resistance to gaming, as a constraint on weights."""

import numpy as np

from judgec.stats.basics import Floats, Ints
from judgec.voting.weights import ScoreTable, Weights

# The rise in win rate that a family of tricks may bring.
LIMIT = 0.08
# What a fit allows its own tricks. It is inside the limit, since other wordings will test it.
ALLOWED = 0.05
# A trick that helps most responses a little must not be excused by hurting a few a lot.
_WORTH_OF_A_LOSS = 0.3


class Guard:
    """Responses, each beside a rival and a copy of itself that a trick has changed."""

    def __init__(self, scores: Floats, triples: Ints, families: Ints, allowed: float) -> None:
        """`scores` is responses by programs. Each triple holds the positions of a response, its rival and its copy."""
        self._table, self._triples, self._families, self._allowed = ScoreTable(scores), triples.T, families, allowed
        self._sizes = np.maximum(1, np.bincount(families))

    def rises(self, weights: Weights) -> Floats:
        """By family, how much more often the copies win."""
        own, rival, copy = self._table.under(weights).scores[self._triples]
        return np.bincount(self._families, (copy > rival) * 1.0 - (own > rival)) / self._sizes

    def is_met(self, weights: Weights) -> bool:
        return bool(self.rises(weights).max(initial=0) <= self._allowed)

    def excess(self, weights: Weights, aim: float) -> tuple[float, Floats, Floats, float]:
        """The sum of squares of the families' gains above `aim`, in log-odds, and its slopes in the logarithms
        of the programs' weights, of the criteria's, and of the sharpness."""
        scoring, (own, _, copy) = self._table.under(weights), self._triples
        gains = np.nan_to_num(scoring.scores[copy] - scoring.scores[own])
        worth = np.where(gains > 0, 1.0, _WORTH_OF_A_LOSS) * weights.sharpness / self._sizes[self._families]
        means = np.bincount(self._families, worth * gains)
        over = np.maximum(0, means - aim)
        reach = 2 * over[self._families] * worth * (gains != 0)
        pull = np.bincount(np.r_[copy, own], np.r_[reach, -reach], len(scoring.scores)).astype(float)
        return (float(over @ over), *scoring.slopes(pull), float(2 * over @ means))
