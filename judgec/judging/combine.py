"""From programs' scores to one score for a response, and from scores to a pair's or group's result."""

import math
from collections.abc import Mapping, Sequence

from judgec.runtime.sandbox import Outcome
from judgec.spec.manifest import Manifest
from judgec.spec.results import Comparison, Ranking, Reason, Result, Score, Status
from judgec.spec.rows import Row

RULE_MET_FROM = 0.5
# Scores are rounded, so that the order of a sum cannot turn a tie into a win.
_DIGITS = 9


class Combiner:
    """The one place where a judge's weights and rules become a result."""

    def __init__(self, manifest: Manifest) -> None:
        self._criteria = manifest.criteria
        self._files = [entry.file for entry in manifest.programs]
        self._owners = [criterion.id for criterion in manifest.criteria for _ in criterion.programs]
        position = {file: index for index, file in enumerate(self._files)}
        self._members = [
            (criterion.id, [(position[entry.file], entry.weight) for entry in criterion.programs if entry.weight > 0])
            for criterion in manifest.criteria
        ]
        self._rules = [criterion for criterion in manifest.criteria if criterion.rule]
        self._earning = [(each.id, each.weight) for each in manifest.criteria if not each.penalty]
        self._penalties = [(each.id, each.weight) for each in manifest.criteria if each.penalty]
        self._sharpness = manifest.voting.sharpness

    def score(self, outcome: Outcome, *, reasons: bool = False) -> Score:
        scores = outcome.scores
        criteria: dict[str, float | None] = {}
        for name, members in self._members:
            total = weights = 0.0
            for position, weight in members:
                value = scores[position]
                if value is not None:
                    total += weight * value
                    weights += weight
            criteria[name] = round(total / weights, _DIGITS) if weights else None
        errors: tuple[str, ...] = ()
        failed = False
        if outcome.errors:
            errors = tuple(f"{self._files[position]}: {why}" for position, why in sorted(outcome.errors.items()))
            failed = any(members and all(at in outcome.errors for at, _ in members) for _, members in self._members)
        return self.decide(criteria, failed=failed, errors=errors, reasons=self._reasons(outcome) if reasons else ())

    def decide(
        self,
        criteria: Mapping[str, float | None],
        *,
        failed: bool = False,
        errors: tuple[str, ...] = (),
        reasons: tuple[Reason, ...] = (),
    ) -> Score:
        """The result for scores by criterion, whoever gave them. `failed`: nothing worked for some criterion."""
        broken = unchecked = tuple[str, ...]()
        if self._rules:
            verdicts = [(rule, criteria[rule.id]) for rule in self._rules]
            unchecked = tuple(rule.id for rule, value in verdicts if value is None)
            broken = tuple(r.id for r, value in verdicts if r.vetoes and value is not None and value < RULE_MET_FROM)
        status: Status
        if broken:
            status, score = "ok", 0.0
        elif failed:
            status, score = "error", None
        else:
            score = self._weighted_mean(criteria)
            status = "abstain" if score is None else "ok"
        coverage = 1 - list(criteria.values()).count(None) / len(criteria)
        return Score(status, score, dict(criteria), round(coverage, 4), broken, unchecked, errors, reasons)

    def compare(self, a: Score, b: Score) -> Comparison:
        errors = (
            (*(f"a: {why}" for why in a.errors), *(f"b: {why}" for why in b.errors)) if a.errors or b.errors else ()
        )
        if a.score is None or b.score is None:
            return Comparison("error" if "error" in (a.status, b.status) else "abstain", None, None, a, b, errors)
        gap = a.score - b.score
        p_a = 0.5 + 0.5 * math.tanh(self._sharpness * gap / 2)
        return Comparison("ok", "a" if gap > 0 else "b" if gap < 0 else "tie", p_a, a, b, errors)

    def rank(self, scores: Sequence[Score]) -> Ranking:
        statuses = {score.status for score in scores}
        errors = tuple(f"{number}: {why}" for number, score in enumerate(scores, start=1) for why in score.errors)
        return Ranking("ok" if "ok" in statuses else "error" if "error" in statuses else "abstain", (*scores,), errors)

    def result(self, row: Row, scores: Sequence[Score]) -> Result:
        """The result that suits the row's shape; an error if the row could not be read."""
        if row.problem:
            errors = (row.problem,)
            if row.shape == "single":
                return self.decide({criterion.id: None for criterion in self._criteria}, failed=True, errors=errors)
            return (
                Comparison("error", None, None, errors=errors) if row.shape == "pair" else Ranking("error", (), errors)
            )
        if row.shape == "single":
            return scores[0]
        return self.compare(*scores) if row.shape == "pair" else self.rank(scores)

    def _weighted_mean(self, criteria: Mapping[str, float | None]) -> float | None:
        total = weights = 0.0
        for name, weight in self._earning:
            value = criteria[name]
            if value is not None:
                total += weight * value
                weights += weight
        for name, weight in self._penalties:
            value = criteria[name]
            if value is not None:
                # With nothing to earn, a checklist of penalties starts from full marks.
                total += -weight * (1 - value) if self._earning else weight * value
                weights += 0.0 if self._earning else weight
        if not weights:
            # A rule beside weighted criteria has no weight of its own, but still speaks when it is alone.
            rules = [value for rule in self._rules if (value := criteria[rule.id]) is not None]
            total, weights = sum(rules), len(rules)
        return round(max(0.0, total / weights), _DIGITS) if weights else None

    def _reasons(self, outcome: Outcome) -> tuple[Reason, ...]:
        return tuple(
            Reason(self._owners[at], file, outcome.scores[at], outcome.errors.get(at) or outcome.reasons.get(at, ""))
            for at, file in enumerate(self._files)
        )
