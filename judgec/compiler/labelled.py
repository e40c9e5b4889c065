"""Labelled rows, split by prompt, and how well scores agree with them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from judgec.evaluation.evidence import prompt_key
from judgec.evaluation.truth import Ratings, Truth
from judgec.spec.errors import JudgecError
from judgec.spec.rows import CaseInput, Row
from judgec.stats.basics import Estimate, Floats, Ints, group_numbers, ranks, rate_interval, statistic_interval
from judgec.teacher.issue_report import IssueReport

_FEWEST_PER_PART = 10


@dataclass(frozen=True)
class Labelled:
    """Pairs with the preferred response first, or single responses with `targets`, of which higher is better."""

    rows: list[Row]
    targets: Floats | None = None

    @classmethod
    def of(cls, rows: Iterable[Row], truth: Truth, report: IssueReport | None) -> Self:
        """If no row has a label, those that the report found sound are better than those it found faulty."""
        readable = [row for row in rows if not row.problem]
        rated = [(row, ratings) for row in readable if (ratings := truth.of(row))]
        if pairs := [_best_and_worst(row, ratings) for row, ratings in rated if min(ratings) < max(ratings)]:
            return cls(pairs)
        if report and not rated:
            sound = {"no issue": 1.0, "issue": 0.0, "unassigned": 0.0}
            found = {
                (each.id, each.prompt_hash): sound[each.outcome] for each in report.findings if each.outcome in sound
            }
            rated = [(row, (found[key],)) for row in readable if (key := (row.id, prompt_key(row))) in found]
        known = [(row, ratings[0]) for row, ratings in rated if row.shape == "single"]
        if len({value for _, value in known}) < 2:
            raise JudgecError(
                "The rows have no labels that tell better responses from worse, so nothing could show what helps.",
                "Give pairs with a `label`, or name a field of ratings or of pass and fail with --target.",
            )
        return cls([row for row, _ in known], np.array([value for _, value in known]))

    @property
    def measure(self) -> str:
        return "accuracy" if self.targets is None else "concordance"

    def cases(self) -> list[CaseInput]:
        return [case for row in self.rows for case in row.cases()]

    def split(self, read_already: frozenset[str]) -> "Parts":
        """Three parts that share no prompt. Prompts whose fingerprints are in `read_already` can only be studied."""
        keys = [prompt_key(row) for row in self.rows]
        unread = sorted(set(keys) - read_already)
        part_of = {key: rank % 3 for rank, key in enumerate(unread)}
        chosen = [[at for at, key in enumerate(keys) if part_of.get(key, 0) == part] for part in range(3)]
        parts = Parts(*map(self._subset, chosen))
        if any(
            len(part.rows) < _FEWEST_PER_PART or (part.targets is not None and not np.ptp(part.targets))
            for part in parts
        ):
            sizes = ", ".join(str(len(part.rows)) for part in parts)
            raise JudgecError(
                f"The {len(self.rows)} labelled rows split by prompt into parts of {sizes}, which is too few to tell "
                f"what helps: each part needs {_FEWEST_PER_PART} rows, both good and bad.",
                "Give more labelled rows with different prompts; a few hundred work well.",
            )
        return parts

    def agreement(self, scores: Floats, positions: Ints | None = None) -> float | None:
        """The share of (better, worse) couples that `scores`, one for each case, put in order.

        A tie or a missing score counts half. None if the rows at `positions` hold no such couple.
        """
        chosen = slice(None) if positions is None else positions
        if self.targets is None:
            return float(self._pair_credits(scores)[chosen].mean())
        targets, scores = self.targets[chosen], scores[chosen]
        couples = (len(targets) ** 2 - (np.unique(targets, return_counts=True)[1] ** 2).sum()) / 2
        if not couples:
            return None
        targets, scores = targets[~np.isnan(scores)], scores[~np.isnan(scores)]
        lead = 0
        for level in np.unique(targets):
            worse, own = np.sort(scores[targets < level]), scores[targets == level]
            lead += (np.searchsorted(worse, own, "left") + np.searchsorted(worse, own, "right") - len(worse)).sum()
        return float(0.5 + lead / couples / 2)

    def interval(self, scores: Floats) -> Estimate:
        if self.targets is None:
            return rate_interval(self._pair_credits(scores), self._groups())
        return statistic_interval(lambda at: self.agreement(scores, at), self._groups()) or Estimate(0.5, None, None)

    def gain(self, before: Floats, after: Floats) -> Estimate:
        def difference(positions: Ints) -> float | None:
            old, new = self.agreement(before, positions), self.agreement(after, positions)
            return None if old is None or new is None else new - old

        return statistic_interval(difference, self._groups()) or Estimate(0.0, None, None)

    def mistakes(self, scores: Floats) -> list[Row]:
        """The rows on which a worse response scored too well, worst first."""
        if self.targets is None:
            excess = np.nan_to_num(scores[1::2] - scores[0::2])
            wrong = excess >= 0
        else:
            standing = ranks(self.targets)
            excess = ranks(np.nan_to_num(scores, nan=0.5)) - standing
            wrong = (excess > 0) & (standing < standing.mean())
        return [self.rows[at] for at in np.argsort(-excess, kind="stable") if wrong[at]]

    def _pair_credits(self, scores: Floats) -> Floats:
        return np.asarray(0.5 + np.sign(np.nan_to_num(scores[0::2] - scores[1::2])) / 2)

    def _groups(self) -> Ints:
        return group_numbers([prompt_key(row) for row in self.rows])

    def _subset(self, positions: Sequence[int]) -> "Labelled":
        return Labelled(
            [self.rows[at] for at in positions], None if self.targets is None else self.targets[list(positions)]
        )


class Parts(NamedTuple):
    # Its mistakes are read, its rows are shown to the compiler, and it sets the weights.
    study: Labelled
    # Decides which new criteria stay.
    check: Labelled
    # Chooses nothing, and gives the figures.
    test: Labelled


def _best_and_worst(row: Row, ratings: Ratings) -> Row:
    best, worst = (row.responses[ratings.index(extreme(ratings))] for extreme in (max, min))
    return replace(row, shape="pair", responses=(best, worst), label="a")
