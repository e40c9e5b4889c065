"""Choosing which rows to ask a teacher about, until few enough of the others can still be wrong.

Let M be the number of rows on which the programs differ from the teacher. Each row that is asked about is mended, so
the promise holds once M, less the mistakes found, is within the allowance. Rows are asked in two ways: the doubtful
are picked, and others are drawn at random from all that remain. Only the draws are evidence about M (see `Claims`).
The doubts steer the picks and the stakes: wrong ones cost calls, and never the promise.
"""

import math
from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Floats, sigmoid
from judgec.stats.betting import Claims

_SMALLEST_STEP = 6
_PLANS = 60
# The share of the planned calls that one batch takes, and the standard errors that a plan keeps to spare.
_STEADY, _HURRIED = (0.35, 0.1), (1.0, 0.8)
# The prior's standard deviation for what an extreme trait adds to the log-odds of a mistake.
_TRAIT_SPREAD = 0.4


class Batch(NamedTuple):
    picked: list[int]
    drawn: list[int]
    # The draws that the plan has left, these among them.
    horizon: int = 0


class Certifier:
    """Ask the teacher about `next_batch()` and `record` its answers, until the batch is empty."""

    def __init__(
        self, doubts: Floats, traits: Floats, agreement: float, risk: float, seed: int, *, is_slow: bool = False
    ) -> None:
        """`doubts` are the judge's own chances that each verdict is wrong; a row with NaN is always asked about.
        `traits` holds numbers for each row that may tell more of that. The first is the kind of verdict, 0 or 1.
        For a teacher that `is_slow`, a few more calls are spent on fewer batches."""
        self._random = np.random.default_rng(seed)
        self._forced = np.isnan(doubts)
        chances = np.clip(np.nan_to_num(doubts, nan=0.5), 1e-3, 1 - 1e-3)
        self._log_odds = np.log(chances / (1 - chances))
        usual = self._log_odds[~self._forced].mean() if not self._forced.all() else 0.0
        kinds, others = traits[:, 0], traits[:, 1:]
        others = np.tanh((others - others.mean(axis=0)) / (others.std(axis=0) + 1e-9)) * _TRAIT_SPREAD
        self._features = np.column_stack([np.ones(len(doubts)), (self._log_odds - usual) / 2, kinds - 0.5, others])
        self._tie_break = self._random.permutation(len(doubts))
        self._pace, self._spare = _HURRIED if is_slow else _STEADY
        self.asked = np.zeros(len(doubts), dtype=bool)
        self._wrong = np.zeros(len(doubts), dtype=bool)
        # The mistakes that may remain. A row that the teacher fails on is one that cannot be mended.
        self.allowance = math.floor((1 - agreement) * len(doubts) + 1e-9)
        self._claims = Claims(len(doubts), self.allowance, risk)
        self.draws, self._found, self._remaining = 0, 0, len(doubts)

    @property
    def is_certified(self) -> bool:
        if self.allowance < 0 or (self._forced & ~self.asked).any():
            return False
        breaking = self._found + self.allowance + 1
        return self._claims.are_refuted(breaking, self._found + self._remaining)

    def next_batch(self) -> Batch:
        if forced := np.flatnonzero(self._forced & ~self.asked).tolist():
            return Batch(forced, [])
        if self.is_certified or self.allowance < 0:
            return Batch([], [])
        chances, open_rows = self._chances(), np.flatnonzero(~self.asked)
        order = open_rows[np.lexsort((self._tie_break[open_rows], -chances[open_rows]))]
        planned_picks, horizon = self._plan(chances[order])
        step = max(_SMALLEST_STEP, math.ceil(self._pace * (planned_picks + horizon)))
        picks = min(planned_picks, step)
        draws = min(horizon, step - picks)
        rest = order[picks:]
        drawn = self._random.choice(rest, min(draws, len(rest)), replace=False)
        return Batch(order[:picks].tolist(), drawn.tolist(), horizon)

    def record(self, batch: Batch, agreed: list[bool | None]) -> None:
        """For the picked rows and then the drawn ones, as far as they were answered: whether the teacher agreed,
        or None if it failed."""
        for number, (row, answer) in enumerate(zip(batch.picked + batch.drawn, agreed, strict=False)):
            if (earlier := number - len(batch.picked)) >= 0:
                self._claims.bet(self._found, self._remaining, batch.horizon - earlier, self.draws, is_wrong=not answer)
                self.draws += 1
            self.asked[row], self._wrong[row] = True, not answer
            self._remaining -= 1
            self._found += not answer
            self.allowance -= answer is None

    def _chances(self) -> Floats:
        """The doubts, corrected by the answers so far: logistic regression with the judge's own as its prior."""
        seen = self.asked & ~self._forced
        features, shift = self._features[seen], np.zeros(self._features.shape[1])
        for _ in range(12):
            chance = sigmoid(self._log_odds[seen] + features @ shift)
            curvature = (features.T * (chance * (1 - chance))) @ features + np.eye(len(shift))
            step = np.linalg.solve(curvature, features.T @ (chance - self._wrong[seen]) + shift)
            shift -= step / max(1.0, np.abs(step).max())
        return sigmoid(self._log_odds + self._features @ shift)

    def _plan(self, chances: Floats) -> tuple[int, int]:
        """The fewest picks and draws that are expected to end the work. `chances` fall from first to last."""
        most = len(chances) - self.allowance
        counts = np.unique(np.r_[0, np.geomspace(1, most, _PLANS), np.linspace(0, most, _PLANS)].astype(np.intp))
        picks, draws = counts[:, None], counts[None, :]
        mended, rows = np.r_[0, np.cumsum(chances)][picks], np.maximum(1, len(chances) - picks)
        rate = np.clip((chances.sum() - mended) / rows, 1e-4, 1 - 1e-4)
        breaking = self._found + mended + draws * rate + self.allowance + 1
        # What the claim to refute says of the remaining rows, halfway through the draws.
        claimed = np.clip((self.allowance + 1 + draws * rate / 2) / np.maximum(1, rows - draws / 2), rate, 1 - 1e-4)
        lead = (claimed - rate) * np.sqrt(draws / (claimed * (1 - claimed)))
        is_enough = (self._claims.standing(breaking) + lead >= self._spare) & (picks + draws > 0)
        cost = np.where(is_enough, picks + draws, np.inf)
        cost[-1, 0] = most
        pick, draw = np.unravel_index(np.argmin(cost), cost.shape)
        return int(counts[pick]), int(counts[draw])


def rows_asked(
    doubts: Floats, traits: Floats, agrees: np.ndarray, agreement: float, risk: float, seed: int
) -> np.ndarray:
    """Which rows a certified run would ask about, where all the teacher's answers are already known."""
    certifier = Certifier(doubts, traits, agreement, risk, seed)
    while rows := (batch := certifier.next_batch()).picked + batch.drawn:
        certifier.record(batch, agrees[rows].tolist())
    return certifier.asked
