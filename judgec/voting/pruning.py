"""Dropping programs that add nothing."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from judgec.stats.basics import Floats
from judgec.voting.supervised import mean_loss
from judgec.voting.weights import Evidence, ScoreTable, Weights

# In mean log-loss. This much is about a tenth of a point of accuracy.
NEGLIGIBLE_LOSS = 0.001


def survivors(
    evidence: Evidence, weights: Weights, allowance: float, costs: Floats, droppable: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Which programs stay, after dropping those least worth their cost until the loss has risen by `allowance`.

    A criterion keeps its last program: the labelled rows may simply never show the fault that it looks for.
    """
    alive, table = weights.programs > 0, ScoreTable(evidence.scores)

    def loss_without(position: int) -> float:
        kept = alive & (np.arange(len(alive)) != position)
        return mean_loss(evidence, table, replace(weights, programs=weights.programs * kept))

    loss = mean_loss(evidence, table, weights)
    for position in sorted(
        np.flatnonzero(alive & droppable).tolist(), key=lambda at: (loss_without(at) - loss) / costs[at]
    ):
        if np.count_nonzero(alive[weights.owner == weights.owner[position]]) > 1:
            rise = loss_without(position) - loss
            if rise <= allowance:
                alive[position] = False
                loss += rise
                allowance -= max(0.0, rise)
    return alive
