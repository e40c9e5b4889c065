"""From programs' scores to one score and verdict for a response, and from those to a pair's or group's result."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import count, filterfalse

from judgec.runtime.sandbox import Outcome
from judgec.spec.manifest import Manifest
from judgec.spec.results import DEFAULT_PASS_MARK, Comparison, Ranking, Reason, Result, Score, Status, failed_result
from judgec.spec.rows import Row, Winner
from judgec.spec.traces import PLACE

RULE_MET_FROM = 0.5
# Scores are rounded, so that the order of a sum cannot turn a tie into a win.
_DIGITS = 9
_STEPS = 10.0**_DIGITS
NO_PROGRAM, _NO_REASON = "no program checks it", "its program gave no score, and no reason"

Criteria = Mapping[str, float | None]


def logistic(value: float) -> float:
    return 0.5 + 0.5 * math.tanh(value / 2)


def _rounded(score: float) -> float:
    """Equal to `round(score, _DIGITS)`, which works in decimal digits and is needed only near a half."""
    steps = score * _STEPS + 0.5
    beyond = steps % 1.0
    return (steps - beyond) / _STEPS if 0.001 < beyond < 0.999 else round(score, _DIGITS)


class Combiner:
    """The one place where a judge's weights and rules become a result."""

    def __init__(self, manifest: Manifest, pass_mark: float | None = None) -> None:
        """`pass_mark` overrides the judge's own."""
        self._files = [entry.file for entry in manifest.programs]
        self._owners = [criterion.id for criterion in manifest.criteria for _ in criterion.programs]
        self._own = manifest if manifest.per_row else None
        position = count()
        self._members = {
            criterion.id: [
                (at, entry.weight) for entry, at in zip(criterion.programs, position, strict=False) if entry.weight > 0
            ]
            for criterion in manifest.criteria
        }
        # Most criteria have one program, and need no mean.
        self._lone = {name: own[0] for name, own in self._members.items() if len(own) == 1}
        self._tells_apart = [entry.tells_apart for entry in manifest.programs]
        self._can_drop = {name for name, own in self._members.items() if any(self._tells_apart[at] for at, _ in own)}
        self._rules = [criterion for criterion in manifest.criteria if criterion.rule]
        self._earning = [(each.id, each.weight) for each in manifest.criteria if not each.penalty]
        self._penalties = [(each.id, each.weight) for each in manifest.criteria if each.penalty]
        self._sharpness, self._calibration = manifest.voting.sharpness, manifest.decision.calibration
        self.pass_mark = manifest.pass_mark if pass_mark is None else pass_mark
        # Assertions on a judge of format 1 keep the threshold that they were written for.
        is_chosen = self._can_drop or pass_mark is not None or manifest.decision.pass_mark is not None
        self.assertion_mark = self.pass_mark if is_chosen else DEFAULT_PASS_MARK

    def score(self, outcome: Outcome, *, reasons: bool = False) -> Score:
        scores, lone = outcome.scores, self._lone
        criteria: dict[str, float | None] = {}
        why: dict[str, str] = {}
        inapplicable = []
        for name, members in self._members.items():
            if name in lone:
                position, weight = lone[name]
                if (value := scores[position]) is not None:
                    criteria[name] = 1.0 if value == 1.0 else _rounded(weight * value / weight)
                    continue
                if position in outcome.inapplicable:
                    criteria[name], why[name] = None, outcome.inapplicable[position]
                    inapplicable.append(name)
                    continue
            total = weights = 0.0
            is_whole = bool(members)
            for position, weight in members:
                value = scores[position]
                if value is not None:
                    total += weight * value
                    weights += weight
                else:
                    is_whole = False
            if not is_whole and (gap := self._gap(outcome, members, has_score=weights > 0)):
                criteria[name], why[name] = None, gap[1]
                inapplicable += [name] * gap[0]
            else:
                criteria[name] = _rounded(total / weights)
        errors: tuple[str, ...] = ()
        failed = False
        if outcome.errors:
            errors = tuple(f"{self._files[position]}: {fault}" for position, fault in sorted(outcome.errors.items()))
            failed = any(own and all(at in outcome.errors for at, _ in own) for own in self._members.values())
        said = self._reasons(outcome) if reasons else ()
        result = self.decide(criteria, failed=failed, errors=errors, reasons=said, inapplicable=inapplicable, why=why)
        if outcome.reasons:
            result.faults = self._faults(outcome, criteria)
        return result

    def decide(
        self,
        criteria: Criteria,
        *,
        failed: bool = False,
        errors: tuple[str, ...] = (),
        reasons: tuple[Reason, ...] = (),
        inapplicable: Collection[str] = (),
        why: Mapping[str, str] | None = None,
        by_model: Collection[str] = (),
    ) -> Score:
        """The result for scores by criterion, whoever gave them. `failed`: nothing worked for some criterion.
        A rule that is decided `by_model` can veto, whatever its kind."""
        silent = [name for name, value in criteria.items() if value is None]
        unscored = tuple(filterfalse(inapplicable.__contains__, silent))
        broken = unchecked = tuple[str, ...]()
        if self._rules:
            unchecked = tuple(rule.id for rule in self._rules if rule.id in unscored)
            vetoing = ((rule.id, criteria[rule.id]) for rule in self._rules if rule.vetoes or rule.id in by_model)
            broken = tuple(name for name, value in vetoing if value is not None and value < RULE_MET_FROM)
        status: Status
        if broken:
            status, score = "ok", 0.0
        elif failed:
            status, score = "error", None
        else:
            score = self._weighted_mean(criteria)
            status = "abstain" if score is None else "ok"
        coverage = round(1 - len(silent) / len(criteria), 4)
        result = Score(status, score, dict(criteria), coverage, broken, unchecked, errors, reasons)
        result.assured, result.mark, result.own = score, self.assertion_mark, self._own
        if silent:
            said = why or {}
            result.not_applicable = tuple(filter(inapplicable.__contains__, silent))
            result.why = {name: said.get(name) or self._usual_reason(name) for name in silent}
        if unscored:
            result.unscored = unscored
            result.dropped = tuple([name for name in unscored if name in self._can_drop])
            if result.dropped and not broken and not failed:
                result.assured = self.mean_with(criteria, result.dropped, 0.0)
        result.passed = self._passed(result)
        if self._calibration and score is not None and (result.passed is not None or not result.dropped):
            slope, even_at = self._calibration
            result.p_pass = 0.0 if broken else round(logistic(slope * (score - even_at)), 6)
        return result

    def compare(self, a: Score, b: Score) -> Comparison:
        errors = (
            (*(f"a: {why}" for why in a.errors), *(f"b: {why}" for why in b.errors)) if a.errors or b.errors else ()
        )
        if a.score is None or b.score is None:
            return Comparison("error" if "error" in (a.status, b.status) else "abstain", None, None, a, b, errors)
        gap = a.score - b.score
        winner: Winner = "a" if gap > 0 else "b" if gap < 0 else "tie"
        return Comparison("ok", winner, logistic(self._sharpness * gap), a, b, errors)

    def rank(self, scores: Sequence[Score]) -> Ranking:
        statuses = {score.status for score in scores}
        errors = tuple(f"{number}: {why}" for number, score in enumerate(scores, start=1) for why in score.errors)
        return Ranking("ok" if "ok" in statuses else "error" if "error" in statuses else "abstain", (*scores,), errors)

    def result(self, row: Row, scores: Sequence[Score]) -> Result:
        """The result that suits the row's shape; an error if the row could not be read."""
        if row.problem:
            return failed_result(row, row.problem, self._members)
        if row.shape == "single":
            return scores[0]
        return self.compare(*scores) if row.shape == "pair" else self.rank(scores)

    def judged(self, row: Row, outcomes: Sequence[Outcome], *, reasons: bool = False) -> Result:
        return self.result(row, [self.score(outcome, reasons=reasons) for outcome in outcomes])

    def _gap(self, outcome: Outcome, members: list[tuple[int, float]], *, has_score: bool) -> tuple[bool, str] | None:
        """Why a criterion has no score, after whether that is because it does not apply. None if it has one.

        One program that cannot tell is enough: were the others to decide alone, hiding an input could pay.
        """
        unsure = [at for at, _ in members if outcome.scores[at] is None and at not in outcome.inapplicable]
        decisive = [at for at in unsure if self._tells_apart[at] and at not in outcome.errors]
        if has_score and not decisive:
            return None
        if unsure or not members:
            said = (outcome.errors.get(at) or outcome.reasons.get(at) for at in decisive or unsure)
            return False, next(filter(None, said), "")
        return True, outcome.inapplicable[members[0][0]]

    def _faults(self, outcome: Outcome, criteria: Criteria) -> dict[str, str]:
        placed = sorted((outcome.scores[at] or 0.0, at) for at, text in outcome.reasons.items() if PLACE.match(text))
        failed = {name for name, value in criteria.items() if value is not None and value < RULE_MET_FROM}
        worst = {self._owners[at]: outcome.reasons[at] for _, at in reversed(placed) if self._owners[at] in failed}
        return {name: worst[name] for name in criteria if name in worst}

    def _usual_reason(self, criterion: str) -> str:
        return _NO_REASON if self._members[criterion] else NO_PROGRAM

    def _passed(self, result: Score) -> bool | None:
        if result.broken:
            return False
        if result.score is None:
            return None
        if not result.unscored:
            return result.score >= self.pass_mark
        if (self.mean_with(result.criteria, result.unscored, 1.0) or 0.0) < self.pass_mark:
            return False
        is_sure = (self.mean_with(result.criteria, result.unscored, 0.0) or 0.0) >= self.pass_mark
        return True if is_sure and not result.unchecked else None

    def mean_with(self, criteria: Criteria, names: Collection[str], value: float) -> float | None:
        return self._weighted_mean({**criteria, **dict.fromkeys(names, value)})

    def _weighted_mean(self, criteria: Criteria) -> float | None:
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
        return _rounded(max(0.0, total / weights)) if weights else None

    def _reasons(self, outcome: Outcome) -> tuple[Reason, ...]:
        said = outcome.reasons | outcome.inapplicable | outcome.errors
        return tuple(
            Reason(self._owners[at], file, outcome.scores[at], said.get(at, "")) for at, file in enumerate(self._files)
        )
