"""Choosing which rows to ask a teacher about, until few enough of the others can still be wrong.

Let M be the number of rows on which the programs differ from the teacher. Each row that is asked about is mended, so
the promise holds once M, less the mistakes found, is within the allowance. Rows are asked in two ways: the doubtful
are picked, and others are drawn at random from all that remain. Each draw is a bet against "M is at least m", which is
fair if M is m. By Ville's inequality, the bets on the true M ever multiply their stake by 1 / risk with probability at
most risk. Winnings grow with m, so one test covers every M that would break the promise, whenever the work stops.
The doubts only steer the picks and the stakes: wrong ones cost calls, and never the promise.
"""

import math
from typing import NamedTuple

import numpy as np

from judgec.stats.basics import Floats, Ints, sigmoid

_LARGEST_STAKE = 0.95
# The first round draws this many, so that the plan does not rest on the judge's word alone.
_PILOT = 12
_SMALLEST_STEP = 6
_PLANS = 60


class _Plan(NamedTuple):
    picks: int
    draws: int
    # The least M that would break the promise, once the plan's mistakes are found.
    refuted: float


class Batch(NamedTuple):
    picked: list[int]
    drawn: list[int]
    # The M that the draws are staked against, and the share of mistakes that they expect.
    refuted: float = 0.0
    expected: float = 0.0


class Certifier:
    """Ask the teacher about `next_batch()` and `record` its answers, until the batch is empty."""

    def __init__(
        self, doubts: Floats, kinds: Ints, agreement: float, risk: float, seed: int, *, pace: float = 0.35
    ) -> None:
        """`doubts` are the judge's own chances that each verdict is wrong; a row with NaN is always asked about.
        `kinds` are 0 or 1, such as fail and pass, which may differ in how often they are wrong.
        `pace` is the share of the planned calls that one batch takes."""
        self._random = np.random.default_rng(seed)
        self._forced = np.isnan(doubts)
        chances = np.clip(np.nan_to_num(doubts, nan=0.5), 1e-3, 1 - 1e-3)
        self._log_odds = np.log(chances / (1 - chances))
        usual = self._log_odds[~self._forced].mean() if not self._forced.all() else 0.0
        self._features = np.column_stack([np.ones(len(doubts)), (self._log_odds - usual) / 2, kinds - 0.5])
        self._tie_break = self._random.permutation(len(doubts))
        self._needed, self._pace = math.log(1 / risk), pace
        self.asked = np.zeros(len(doubts), dtype=bool)
        self._wrong = np.zeros(len(doubts), dtype=bool)
        # The mistakes that may remain. A row that the teacher fails on is one that cannot be mended.
        self.allowance = math.floor((1 - agreement) * len(doubts) + 1e-9)
        # For each draw: the rows that remained, the mistakes found before it, its stake, and whether it was one.
        self._bets: list[tuple[int, int, float, bool]] = []
        self._found, self._remaining = 0, len(doubts)

    @property
    def draws(self) -> int:
        return len(self._bets)

    @property
    def is_certified(self) -> bool:
        if self.allowance < 0 or (self._forced & ~self.asked).any():
            return False
        evidence = self._evidence(self._found + self.allowance + 1)
        return self._remaining <= self.allowance or bool(evidence.max(initial=0) >= self._needed)

    def next_batch(self) -> Batch:
        if forced := np.flatnonzero(self._forced & ~self.asked).tolist():
            return Batch(forced, [])
        if self.is_certified or self.allowance < 0:
            return Batch([], [])
        chances, open_rows = self._chances(), np.flatnonzero(~self.asked)
        order = open_rows[np.lexsort((self._tie_break[open_rows], -chances[open_rows]))]
        plan = self._plan(chances[order])
        step = max(_SMALLEST_STEP, math.ceil(self._pace * (plan.picks + plan.draws)))
        picks = min(plan.picks, step)
        draws = min(plan.draws, step - picks)
        if not self._bets and plan.picks + plan.draws > 2 * _PILOT:
            draws = max(draws, _PILOT)
        rest = order[picks:]
        drawn = self._random.choice(rest, min(draws, len(rest)), replace=False)
        return Batch(order[:picks].tolist(), drawn.tolist(), plan.refuted, chances[rest].mean() if len(rest) else 0.0)

    def record(self, batch: Batch, agreed: list[bool | None]) -> None:
        """For the picked rows and then the drawn ones, as far as they were answered: whether the teacher agreed,
        or None if it failed."""
        for number, (row, answer) in enumerate(zip(batch.picked + batch.drawn, agreed, strict=False)):
            if number >= len(batch.picked):
                claimed = min(0.99, max(0.01, (batch.refuted - self._found) / self._remaining))
                stake = min(_LARGEST_STAKE, max(0.0, (claimed - batch.expected) / (claimed * (1 - claimed))))
                self._bets.append((self._remaining, self._found, stake, not answer))
            self.asked[row], self._wrong[row] = True, not answer
            self._remaining -= 1
            self._found += not answer
            self.allowance -= answer is None

    def _evidence(self, total: float) -> Floats:
        """The logarithm of the winnings after each draw, against there being `total` mistakes in all."""
        remained, found, stakes, wrong = np.array(self._bets, dtype=float).reshape(-1, 4).T
        return np.cumsum(np.log1p(stakes * (np.clip((total - found) / remained, 0, None) - wrong)))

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

    def _plan(self, chances: Floats) -> _Plan:
        """The fewest picks and draws that are expected to end the work. `chances` fall from first to last."""
        most = len(chances) - self.allowance
        counts = np.unique(np.r_[0, np.geomspace(1, most, _PLANS), np.linspace(0, most, _PLANS)].astype(np.intp))
        picks, draws = counts[:, None], counts[None, :]
        mended, rows = np.r_[0, np.cumsum(chances)][picks], np.maximum(1, len(chances) - picks)
        rate = np.clip((chances.sum() - mended) / rows, 1e-4, 1 - 1e-4)
        refuted = self._found + mended + draws * rate + self.allowance + 1
        # What the claim to refute says of the remaining rows, halfway through the draws.
        claimed = np.clip((self.allowance + 1 + draws * rate / 2) / np.maximum(1, rows - draws / 2), rate, 1 - 1e-4)
        stake = np.minimum(_LARGEST_STAKE, (claimed - rate) / (claimed * (1 - claimed)))
        growth = rate * np.log1p(stake * (claimed - 1)) + (1 - rate) * np.log1p(stake * claimed)
        totals = np.linspace(refuted.min(), refuted.max(), _PLANS)
        won = np.interp(refuted, totals, [self._evidence(total)[-1:].sum() for total in totals])
        cost = np.where((won + draws * growth >= self._needed) & (picks + draws > 0), picks + draws, np.inf)
        cost[-1, 0] = most
        pick, draw = np.unravel_index(np.argmin(cost), cost.shape)
        return _Plan(int(counts[pick]), int(counts[draw]), float(refuted[pick, draw]))


def rows_asked(doubts: Floats, kinds: Ints, agrees: np.ndarray, agreement: float, risk: float, seed: int) -> np.ndarray:
    """Which rows a certified run would ask about, where all the teacher's answers are already known."""
    certifier = Certifier(doubts, kinds, agreement, risk, seed)
    while rows := (batch := certifier.next_batch()).picked + batch.drawn:
        certifier.record(batch, agrees[rows].tolist())
    return certifier.asked
