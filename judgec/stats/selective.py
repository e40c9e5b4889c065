"""Choosing how sure programs must be before their verdict stands (Trust or Escalate, arXiv 2407.18370)."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

_FEWEST_PAIRS = 30


@dataclass(frozen=True)
class Guarantee:
    """With probability 1 - `risk`, verdicts at or above `threshold` agree with the labels at `agreement` or more."""

    agreement: float
    risk: float
    # Infinite when the labelled pairs support no threshold, so that nothing is accepted.
    threshold: float
    labelled: int
    accepted: int
    wrong: int

    def __str__(self) -> str:
        goal = f"{100 * self.agreement:g}% agreement with {100 * (1 - self.risk):g}% confidence"
        if self.accepted:
            return (
                f"Verdicts with confidence {self.threshold:.3f} or more reach {goal}: {self.accepted:,} of "
                f"{self.labelled:,} labelled pairs were that sure, and {self.wrong:,} of them were wrong."
            )
        needed = fewest_pairs(self.agreement, self.risk)
        why = f" (it takes at least {needed})" if self.labelled < needed else ""
        return (
            f"The {self.labelled:,} labelled pairs{why} cannot show {goal}, so no verdict of the programs is accepted."
        )


def choose_threshold(verdicts: Iterable[tuple[float, bool]], agreement: float, risk: float) -> Guarantee:
    """From (confidence, was right) on held-out pairs, the lowest threshold that a fixed sequence of tests supports.

    Stopping at the first failed test is what lets every test spend the whole risk.
    """
    ordered = sorted(verdicts, key=lambda verdict: -verdict[0])
    best = Guarantee(agreement, risk, math.inf, len(ordered), 0, 0)
    start = fewest_pairs(agreement, risk)
    count = wrong = 0
    for confidence, group in groupby(ordered, key=lambda verdict: verdict[0]):
        for _, right in group:
            count, wrong = count + 1, wrong + (not right)
        if count < start:
            continue
        # The same test as BetaQuantile(1 - risk; wrong + 1, count - wrong) > 1 - agreement.
        if binomial_cdf(wrong, count, 1 - agreement) > risk:
            break
        best = Guarantee(agreement, risk, confidence, len(ordered), count, wrong)
    return best


def fewest_pairs(agreement: float, risk: float) -> int:
    """Where the tests begin: with fewer pairs, even a faultless judge would fail the first and end them."""
    return max(_FEWEST_PAIRS, math.ceil(math.log(risk) / math.log(agreement)))


def binomial_cdf(successes: int, trials: int, rate: float) -> float:
    total = 0.0
    for count in range(successes, -1, -1):
        ways = math.lgamma(trials + 1) - math.lgamma(count + 1) - math.lgamma(trials - count + 1)
        term = math.exp(ways + count * math.log(rate) + (trials - count) * math.log1p(-rate))
        total += term
        if count < trials * rate and term <= total * 1e-16:
            break
    return min(total, 1.0)
