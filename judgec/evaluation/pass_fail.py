"""Verdicts against pass/fail labels: fitting the pass mark, and measuring what it gets right."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from judgec.evaluation.observed import Observations
from judgec.evaluation.sample import Sample
from judgec.spec.manifest import Decision, Manifest
from judgec.stats.agreement import Statistic, balanced_of, mean_of
from judgec.stats.basics import Estimate, Floats
from judgec.stats.calibration import fit_logistic
from judgec.stats.resampling import rate_interval

# A verdict is in doubt while it is right less often than this.
SURE_FROM = 0.8
_SURE_ODDS = float(np.log(SURE_FROM / (1 - SURE_FROM)))
_DIGITS = 4


class Rival(NamedTuple):
    name: str
    balanced_accuracy: Estimate | None
    agreement: Estimate | None


@dataclass(frozen=True)
class PassFail:
    """In balanced accuracy, "cannot tell" counts half. In agreement, it counts as wrong."""

    # By label, then by verdict.
    confusion: dict[str, dict[str, int]]
    balanced_accuracy: Estimate | None
    agreement: Estimate | None
    # Of the responses that it fails, the share that should fail; and of those that should, the share that it fails.
    failure_precision: Estimate | None
    failure_recall: Estimate | None
    baselines: list[Rival]


def verdicts_of(observed: Observations, sample: Sample) -> Floats:
    """By item: 1 for a pass, 0 for a failure and NaN for "cannot tell"."""
    return sample.by_item(np.array([side.passed for side in observed.sides], dtype=float))


def longer_half(sample: Sample) -> Floats:
    return np.asarray(sample.length > np.median(sample.length), dtype=float)


def balanced(sample: Sample, verdicts: Floats) -> Statistic:
    return balanced_of(np.nan_to_num(verdicts, nan=0.5), sample.human)


def pass_fail(sample: Sample, verdicts: Floats) -> PassFail:
    human, groups = sample.human, sample.groups

    def rival(name: str, said: Floats) -> Rival:
        return Rival(name, *(rate_interval(each, groups) for each in (balanced(sample, said), mean_of(said == human))))

    def share_right(chosen: np.ndarray) -> Estimate | None:
        return rate_interval(mean_of((verdicts == human)[chosen]), groups[chosen])

    columns = {"pass": verdicts == 1, "fail": verdicts == 0, "cannot tell": np.isnan(verdicts)}
    confusion = {
        label: {name: int((said & (human == value)).sum()) for name, said in columns.items()}
        for label, value in (("pass", 1), ("fail", 0))
    }
    trivial = {"always pass": np.ones(len(human)), "always fail": np.zeros(len(human))}
    trivial["longer half passes"] = longer_half(sample)
    baselines = [rival(*each) for each in trivial.items()]
    return PassFail(confusion, *rival("", verdicts)[1:], share_right(verdicts == 0), share_right(human == 0), baselines)


def fit_decision(manifest: Manifest, scores: Floats, passed: Floats) -> Decision:
    """The pass mark is the score at which a pass becomes likelier than a failure.

    A mark that the rubric states stands, and so does "all are met" for exact criteria.
    """
    slope, even_at = fit_logistic(scores, passed)
    reach = _SURE_ODDS / slope
    decision = manifest.decision
    # Where no score is sure and none turns the odds, a fitted mark would only give every response one verdict.
    is_blind = not scores.min() <= even_at <= scores.max() and np.abs(scores - even_at).max() < reach
    if not decision.pass_mark_stated and not manifest.is_exact and not is_blind:
        # However rare failures are, nothing passes that scores below every response that should.
        lowest = max(10.0**-_DIGITS, scores[passed == 1].min(initial=1.0)) if even_at < scores.min() else 10.0**-_DIGITS
        decision = replace(decision, pass_mark=float(np.floor(np.clip(even_at, lowest, 1) * 10**_DIGITS) / 10**_DIGITS))
    mark = replace(manifest, decision=decision).pass_mark
    low, high = np.clip([min(mark, even_at - reach), max(mark, even_at + reach)], 0, 1).round(_DIGITS).tolist()
    return replace(decision, calibration=(round(slope, _DIGITS), round(even_at, _DIGITS)), doubt=(low, high))


def with_room_for_doubt(manifest: Manifest, unfitted: Manifest) -> Manifest:
    """Criteria with no program leave a verdict open wherever their weight could turn it. Unless the rubric states that
    weight, it shrinks until they leave open only scores at which the labels show the programs to be unsure."""
    assert manifest.decision.calibration
    (slope, even_at), mark = manifest.decision.calibration, manifest.pass_mark
    free = {
        each.id: each.weight
        for each in unfitted.criteria
        if each.weight and not (each.programs or each.weight_stated or each.penalty)
    }
    scored = sum(each.weight for each in manifest.criteria if each.programs and not each.penalty)
    above, below = even_at + _SURE_ODDS / slope - mark, mark - even_at + _SURE_ODDS / slope
    if not free or not scored or min(above, below) <= 0:
        return manifest
    room = scored * min(above / max(mark, 1e-9), below / max(1 - mark, 1e-9))
    factor = min(1.0, room / sum(free.values()))
    criteria = (
        replace(each, weight=round(factor * free[each.id], 6)) if each.id in free else each
        for each in manifest.criteria
    )
    return replace(manifest, criteria=tuple(criteria))
