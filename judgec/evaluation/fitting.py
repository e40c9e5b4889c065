"""`judgec fit`: new weights for a judge, from labels or from agreement alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from judgec.evaluation.evidence import Gathered, gather, prompt_key, weights_of, with_weights
from judgec.evaluation.observed import Observed
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.versions import kit_in_effect
from judgec.stats.basics import Estimate, Floats, rate_interval
from judgec.stats.calibration import fit_sharpness
from judgec.voting.label_model import LabelModel
from judgec.voting.majority import MajorityVote
from judgec.voting.pruning import NEGLIGIBLE_LOSS, survivors
from judgec.voting.supervised import Supervised
from judgec.voting.weights import Evidence, Voter, Weights

Method = Literal["supervised", "label-model", "majority"]

_FOLDS = 5
_FEWEST_TO_HOLD_OUT, _FEWEST_TO_PRUNE = 20, 200
_FASTER_LOSS = 0.01
# A program is called reversed when its record is this many standard errors below chance.
_CLEARLY = 2.5


class HeldOut(NamedTuple):
    """Accuracy on comparisons whose prompts the weights had not seen, by five folds."""

    before: Estimate
    after: Estimate
    longer_wins: Estimate
    comparisons: int


@dataclass(frozen=True)
class Fit:
    bundle: Bundle
    pruned: tuple[str, ...]
    # Programs that prefer the worse response. They lose weight, and are never turned round.
    reversed: tuple[str, ...]
    held_out: HeldOut | None


def fit(
    bundle: Bundle,
    observed: Sequence[Observed],
    *,
    method: Method | None = None,
    target: str = "",
    faster: bool = False,
    hold_out: bool = True,
    prune: bool = True,
) -> Fit:
    """The method is supervised if any row has a label. `faster` gives up a little accuracy to drop slow programs,
    and needs timed outcomes. `hold_out` measures the gain and calibrates `p_a` by cross-validation."""
    method = method or ("supervised" if any(each.ratings for each in observed) else "label-model")
    labelled = method == "supervised"
    gathered = gather(observed, labelled=labelled)
    evidence = gathered.evidence
    if not len(evidence.pairs) or (evidence.outcomes is not None and (evidence.outcomes == 0.5).all()):
        wanted = "scored responses with different labels" if labelled else "scored responses to compare"
        raise JudgecError(f"There are no {wanted}, so nothing can be learnt.", "Check the data with `judgec run`.")
    present = weights_of(bundle.manifest)
    voters: dict[Method, Voter] = {
        "supervised": _Pruning(bundle, observed, faster) if prune else Supervised(),
        "label-model": LabelModel(),
        "majority": MajorityVote(),
    }
    weights = voters[method].fit(evidence, present)
    held_out = None
    if labelled and hold_out and len(np.unique(gathered.prompts)) >= _FEWEST_TO_HOLD_OUT:
        held_out, weights = _cross_validated(voters[method], gathered, present, weights)
    used = [each.row for each in observed if each.outcomes and (each.ratings or not labelled)]
    manifest = with_weights(bundle.manifest, weights)
    seen = bundle.fitted_on | {prompt_key(row) for row in used}
    fitted = replace(bundle, manifest=manifest, fitted_text="".join(f"{key}\n" for key in sorted(seen)))
    voting = replace(
        manifest.voting,
        method=method,
        rows=len(used),
        labelled=labelled,
        target=target * labelled,
        programs_sha256=fitted.programs_hash,
    )
    fitted = replace(fitted, manifest=replace(manifest, voting=voting, kit=kit_in_effect(manifest.kit))).validated()
    files = [entry.file for entry in bundle.manifest.programs]
    pruned = tuple(file for file in files if file not in fitted.sources)
    return Fit(fitted, pruned, tuple(files[at] for at in _reversed(evidence)), held_out)


class _Pruning:
    """The supervised fit, run again without the programs that added nothing to it."""

    def __init__(self, bundle: Bundle, observed: Sequence[Observed], faster: bool) -> None:
        self._faster = faster
        self._droppable = np.array([not each.rule for each in bundle.manifest.criteria for _ in each.programs])
        self._costs = np.full(len(self._droppable), 1e-6)
        for outcome in (outcome for each in observed for outcome in each.outcomes) if faster else ():
            self._costs[list(outcome.seconds)] += list(outcome.seconds.values())

    def fit(self, evidence: Evidence, present: Weights) -> Weights:
        weights = Supervised().fit(evidence, present)
        assert evidence.worth is not None
        if not self._faster and evidence.worth.sum() < _FEWEST_TO_PRUNE:
            return weights
        allowance = _FASTER_LOSS if self._faster else NEGLIGIBLE_LOSS
        kept = survivors(evidence, weights, allowance, self._costs, self._droppable)
        return weights if kept.all() else Supervised().fit(evidence, replace(present, programs=present.programs * kept))


def _cross_validated(
    voter: Voter, gathered: Gathered, present: Weights, weights: Weights
) -> tuple[HeldOut | None, Weights]:
    evidence, prompts, lengths = gathered
    assert evidence.outcomes is not None and evidence.worth is not None
    folds = np.random.default_rng(0).permutation(prompts.max() + 1)[prompts] % _FOLDS
    logits = np.full(len(folds), np.nan)
    for fold in range(_FOLDS):
        training, tested = (folds != fold).all(axis=1), (folds == fold).all(axis=1)
        if training.any():
            learnt = voter.fit(evidence.subset(training), present)
            logits[tested] = learnt.sharpness * _gaps(learnt.score(evidence.scores), evidence)[tested]
    # Ties say nothing about which side wins, which is what `p_a` is the chance of.
    scored = ~np.isnan(logits) & (evidence.outcomes != 0.5)
    if not scored.any():
        return None, weights
    outcomes = evidence.outcomes[scored]
    correction = fit_sharpness(logits[scored], outcomes, evidence.worth[scored], 1.0)
    rivals = (_gaps(present.score(evidence.scores), evidence), logits, _gaps(lengths, evidence))
    before, after, longer = (
        rate_interval(0.5 + np.sign(gaps[scored]) * (outcomes - 0.5), prompts[scored, 0]) for gaps in rivals
    )
    return HeldOut(before, after, longer, int(scored.sum())), replace(weights, sharpness=weights.sharpness * correction)


def _gaps(scores: Floats, evidence: Evidence) -> Floats:
    return np.nan_to_num(scores[evidence.pairs[:, 0]] - scores[evidence.pairs[:, 1]])


def _reversed(evidence: Evidence) -> list[int]:
    if evidence.outcomes is None or evidence.worth is None:
        return []
    agreement = np.sign(evidence.gaps()) * (2 * evidence.outcomes - 1)[:, None]
    return list(np.flatnonzero(evidence.worth @ agreement < -_CLEARLY * np.sqrt(evidence.worth @ np.abs(agreement))))
