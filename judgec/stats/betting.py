"""An anytime-valid upper bound on the number of mistakes in a file, from rows drawn without replacement.

For each m there is a claim, "the file holds at least m mistakes", and a bettor who starts with `risk`. Each draw is a
bet against the claim, at odds that are fair if it is just true. By Ville's inequality, the bettor against a true claim
ever comes to hold 1 with probability at most `risk`, whatever the stakes and whenever the drawing stops. The stakes are
those that make it likeliest to get there within the planned draws, which takes fewer than growing fastest would.
"""

from statistics import NormalDist

import numpy as np

from judgec.stats.basics import Floats

# Of all that a bettor holds.
_LARGEST_STAKE = 0.9
# Bettors act as if the plan had this share more draws, so that one who misses it is not ruined.
_RESERVE = 0.05
_CLAIMS_PER_ALLOWANCE = 200
# Holding Φ(u) is being u standard errors from the goal. The stake is the slope of log Φ there.
_STANDINGS = np.linspace(-7, 1, 81)
_HOLDINGS = np.log([NormalDist().cdf(each) for each in _STANDINGS])
_BOLDNESS = np.array([NormalDist().pdf(each) for each in _STANDINGS]) / np.exp(_HOLDINGS)


class Claims:
    def __init__(self, rows: int, allowance: int, risk: float) -> None:
        self._step = max(1, allowance // _CLAIMS_PER_ALLOWANCE, rows // 100_000)
        self._totals = np.arange(0, rows + 1, self._step)
        # In logarithms. A claim is refuted at 0, and its bettor then stops.
        self._held = np.full(len(self._totals), np.log(risk))

    def bet(self, found: int, remaining: int, horizon: int, earlier: int, *, is_wrong: bool) -> None:
        """One draw from the `remaining` rows, after `earlier` ones and with `horizon` to go, this one among them."""
        claimed = np.clip((self._totals - found) / remaining, 1e-9, 1 - 1e-9)
        draws = horizon + _RESERVE * (horizon + earlier)
        stake = np.interp(self._held, _HOLDINGS, _BOLDNESS) / np.sqrt(draws * claimed * (1 - claimed))
        stake = np.minimum(stake, _LARGEST_STAKE / (1 - claimed)) * (self._held < 0) * (self._totals > found)
        self._held += np.log1p(stake * (claimed - is_wrong))

    def are_refuted(self, least: int, most: int) -> bool:
        """Whether every total from `least` to `most` is. A total between two claims makes the lower one true."""
        return least > most or bool((self._held[least // self._step : most // self._step + 1] >= 0).all())

    def standing(self, totals: Floats) -> Floats:
        """In standard errors, how far the bettor against the weakest claim from each total up is from the goal."""
        weakest = np.minimum.accumulate(self._held[::-1])[::-1]
        held = weakest[np.minimum(totals.astype(np.intp) // self._step, len(weakest) - 1)]
        return np.asarray(np.where(held >= 0, np.inf, np.interp(held, _HOLDINGS, _STANDINGS)))
