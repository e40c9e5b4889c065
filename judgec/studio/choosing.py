"""Which row's label would teach the fit most."""

import numpy as np

from judgec.evaluation.evidence import weights_of
from judgec.evaluation.observed import Observations
from judgec.spec.manifest import Manifest
from judgec.stats.basics import Floats, sigmoid


class Informativeness:
    """Greedy D-optimal design for the fit's logistic model.

    A label teaches most where the verdict is in doubt, and hangs on weights that earlier labels have left open. So
    programs that pull opposite ways come first, and a pair that every program ties comes last.
    """

    def __init__(self, manifest: Manifest, observed: Observations) -> None:
        weights = weights_of(manifest)
        # Rows by responses by programs.
        scores = observed.program_scores.reshape(len(observed), -1, len(weights.programs))
        sides = [result.sides for result in observed.results]
        # No weight can change a veto, an error or an abstention.
        usable = np.array([all(one.score is not None and not one.broken for one in each) for each in sides])
        totals = np.array([[one.score or 0.0 for one in each] for each in sides])
        if scores.shape[1] == 2:
            gaps, margins = scores[:, 0] - scores[:, 1], totals[:, 0] - totals[:, 1]
        else:
            # The fit compares a lone response with others at random, so it stands against the typical one.
            known = ~np.isnan(scores[:, 0])
            gaps = scores[:, 0] - np.nansum(scores[:, 0], axis=0) / np.maximum(1, known.sum(axis=0))
            margins = totals[:, 0] - (np.median(totals[usable, 0]) if usable.any() else 0.0)
        chance = sigmoid(weights.sharpness * margins)
        slopes = weights.sharpness * weights.shares() * np.nan_to_num(gaps)
        self._evidence = slopes * (np.sqrt(chance * (1 - chance)) * usable)[:, None]

    def given(self, labelled: np.ndarray) -> Floats:
        """For every row, how far its label would narrow the weights, once the `labelled` rows are known."""
        evidence = self._evidence
        precision = np.eye(evidence.shape[1]) + evidence[labelled].T @ evidence[labelled]
        return np.asarray(np.sum(evidence * np.linalg.solve(precision, evidence.T).T, axis=1))
