"""`judgec fit`: new weights for a judge, from labels or from agreement alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from judgec.evaluation.card import RESISTANCE
from judgec.evaluation.evidence import Gathered, gather, weights_of, with_weights, without_idle_programs
from judgec.evaluation.labelled_set import was_fitted_on
from judgec.evaluation.observed import Observations
from judgec.evaluation.pass_fail import balanced, fit_decision, longer_half, verdicts_of, with_room_for_doubt
from judgec.evaluation.sample import Sample
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import Decision, Manifest
from judgec.spec.versions import kit_in_effect
from judgec.stats.basics import Estimate, Floats
from judgec.stats.calibration import fit_sharpness
from judgec.stats.resampling import rate_interval
from judgec.voting.guard import Guard
from judgec.voting.label_model import LabelModel
from judgec.voting.majority import MajorityVote
from judgec.voting.pruning import NEGLIGIBLE_LOSS, survivors
from judgec.voting.supervised import Supervised
from judgec.voting.weights import Evidence, Weights

Method = Literal["supervised", "label-model", "majority"]
_FOLDS = 5
FEWEST_TO_HOLD_OUT, _FEWEST_TO_PRUNE = 20, 200
_FASTER_LOSS = 0.01
# A program is called reversed when its record is this many standard errors below chance.
_CLEARLY = 2.5
# The key, in a manifest's provenance, of the weights that its fit began from.
_BEFORE_FIT = "before_fit"


class HeldOut(NamedTuple):
    """Agreement on rows whose groups the weights had not seen, by five folds."""

    metric: str
    before: Estimate | None
    after: Estimate | None
    longer_wins: Estimate | None
    n: int

    @property
    def got_worse(self) -> bool:
        return bool(self.before and self.after and self.after.value < self.before.value - 1e-9)


@dataclass(frozen=True)
class Fit:
    bundle: Bundle
    pruned: tuple[str, ...]
    # Programs that prefer the worse response. They lose weight, and are never turned round.
    reversed: tuple[str, ...]
    held_out: HeldOut | None
    # The criteria whose programs were weighted by labels of their own.
    own_labels: tuple[str, ...]


def fit(
    bundle: Bundle,
    observed: Observations,
    *,
    method: Method | None = None,
    faster: bool = False,
    hold_out: bool = True,
    prune: bool = True,
    guard: Guard | None = None,
    advance: Callable[[int, int], object] = max,
) -> Fit:
    """The method is supervised if any row has a label. `faster` gives up a little accuracy to drop slow programs,
    and needs timed outcomes. `hold_out` measures the gain and calibrates by cross-validation. A `guard` constrains a
    supervised fit to resist its tricks."""
    labelled, present = observed.labelled, bundle.manifest
    method = method or ("supervised" if labelled.is_labelled.any() else "label-model")
    is_supervised = method == "supervised"
    gathered = gather(observed, labelled=is_supervised)
    evidence = gathered.evidence
    if not len(evidence.pairs) or (evidence.outcomes is not None and (evidence.outcomes == 0.5).all()):
        wanted = "scored responses with different labels" if is_supervised else "scored responses to compare"
        raise JudgecError(f"There are no {wanted}, so nothing can be learnt.", "Check the data with `judgec run`.")
    held_out, own_labels = None, tuple[str, ...]()
    if is_supervised:
        learner = _Learner(present, observed, gathered, faster=faster, prune=prune, guard=guard)
        advance(0, _FOLDS + 1)
        manifest, own_labels = learner.learn(np.ones(len(observed), dtype=bool)), tuple(learner.by_criterion)
        if hold_out and len(np.unique(gathered.groups)) >= FEWEST_TO_HOLD_OUT:
            unseen, logits = learner.cross_validate(advance)
            held_out, manifest = _held_out(observed, unseen), learner.recalibrated(manifest, unseen, logits)
    else:
        voter = LabelModel() if method == "label-model" else MajorityVote()
        manifest = _uncalibrated(with_weights(present, voter.fit(evidence, weights_of(present))))
    used = [at for at, each in enumerate(observed) if each.outcomes and (each.ratings or not is_supervised)]
    if manifest.decision.calibration:
        measured = replace(manifest.decision, rows=len(used), target=labelled.source, labeller=labelled.labeller)
        manifest = replace(manifest, decision=measured)
    if _BEFORE_FIT not in present.provenance or not any(was_fitted_on(bundle, labelled.rows[at]) for at in used):
        manifest = replace(manifest, provenance={**manifest.provenance, _BEFORE_FIT: _weights_by_name(present)})
    manifest = replace(
        manifest, provenance={key: each for key, each in manifest.provenance.items() if key != RESISTANCE}
    )
    voting = replace(
        manifest.voting, method=method, rows=len(used), labelled=is_supervised, target=labelled.source * is_supervised
    )
    fitted = sealed(bundle, without_idle_programs(replace(manifest, voting=voting)), {labelled.keys[at] for at in used})
    files = [entry.file for entry in present.programs]
    pruned = tuple(file for file in files if file not in fitted.sources)
    return Fit(fitted, pruned, tuple(files[at] for at in _reversed(evidence)), held_out, own_labels)


def learn(manifest: Manifest, observed: Observations, rows: np.ndarray, guard: Guard | None = None) -> Manifest:
    """The weights and pass mark that the chosen rows teach, with nothing pruned or measured."""
    return _Learner(manifest, observed, gather(observed, labelled=True), prune=False, guard=guard).learn(rows)


def sealed(bundle: Bundle, manifest: Manifest, seen: set[str]) -> Bundle:
    """The judge with fitted weights, which record the programs and groups that they were fitted for.
    A card that was measured under other weights goes."""
    fitted_text = "".join(f"{key}\n" for key in sorted(bundle.fitted_on | seen))
    fitted = replace(bundle, manifest=manifest, fitted_text=fitted_text, card_text="")
    voting = replace(manifest.voting, programs_sha256=fitted.programs_hash)
    return replace(fitted, manifest=replace(manifest, voting=voting, kit=kit_in_effect(manifest.kit))).validated()


def without_flattery(bundle: Bundle, observed: Observations) -> Observations | None:
    """The observations, with each row that fitted the judge judged instead by a fit on other groups.

    None if that would not stand for the judge: the rows are a small part of its fit, or they chose its programs.
    """
    manifest = bundle.manifest
    seen = np.array([bool(each.ratings) and was_fitted_on(bundle, each.row) for each in observed], dtype=bool)
    if not manifest.voting.labelled or any(entry.chosen_by_rows for entry in manifest.programs):
        return None
    if 2 * seen.sum() < manifest.voting.rows or len(np.unique(observed.labelled.groups[seen])) < _FOLDS:
        return None
    own = observed.subset(seen)
    unseen, _ = _Learner(before_fit(manifest), own, gather(own, labelled=True), prune=False).cross_validate()
    again = iter(unseen.results)
    return replace(
        observed, results=tuple(next(again) if at else old for at, old in zip(seen, observed.results, strict=True))
    )


def before_fit(manifest: Manifest) -> Manifest:
    """With the weights that its fit began from; where those were not kept, with the rubric's."""
    if manifest.voting.method == "rubric":
        return manifest
    kept = manifest.provenance.get(_BEFORE_FIT, {})
    criteria = tuple(
        replace(
            each,
            weight=each.weight if each.weight_stated else kept.get(each.id, 1.0),
            programs=tuple(replace(entry, weight=kept.get(entry.file, 1.0)) for entry in each.programs),
        )
        for each in manifest.criteria
    )
    voting = replace(manifest.voting, sharpness=kept.get("", type(manifest.voting)().sharpness))
    return _uncalibrated(replace(manifest, criteria=criteria, voting=voting))


def _weights_by_name(manifest: Manifest) -> dict[str, float]:
    """The sharpness has the empty name."""
    criteria = {each.id: each.weight for each in manifest.criteria}
    return {"": manifest.voting.sharpness, **criteria, **{entry.file: entry.weight for entry in manifest.programs}}


def _uncalibrated(manifest: Manifest) -> Manifest:
    """A calibration holds only for the weights that it was made under."""
    old = manifest.decision
    return replace(manifest, decision=Decision(old.pass_mark, True) if old.pass_mark_stated else Decision())


class _Learner:
    """The supervised fit, on any part of the rows."""

    def __init__(
        self,
        manifest: Manifest,
        observed: Observations,
        gathered: Gathered,
        *,
        faster: bool = False,
        prune: bool,
        guard: Guard | None = None,
    ) -> None:
        self._manifest, self._observed, self._gathered = manifest, observed, gathered
        # Pruning looks at accuracy alone, and could drop the very program that resists.
        self._faster, self._prune, self._guard = faster, prune and not guard, guard
        self._droppable = np.array([not each.rule for each in manifest.criteria for _ in each.programs])
        self._costs = np.full(len(self._droppable), 1e-6)
        for outcome in (outcome for own in observed.outcomes for outcome in own) if faster else ():
            self._costs[list(outcome.seconds)] += list(outcome.seconds.values())
        labelled = observed.labelled
        qualities = {each.id: labelled.quality_of(each) for each in manifest.criteria if len(each.programs) > 1}
        own = {
            name: gather(observed.against(labelled.on(quality)), labelled=True)
            for name, quality in qualities.items()
            if quality
        }
        self.by_criterion = {name: each for name, each in own.items() if np.any(each.evidence.outcomes != 0.5)}

    def learn(self, rows: np.ndarray) -> Manifest:
        """Programs that are pruned keep their place, with no weight."""
        weights, evidence = weights_of(self._manifest), self._gathered.among(rows)
        settled = np.zeros(len(weights.programs), dtype=bool)
        for at, criterion in enumerate(self._manifest.criteria):
            if criterion.id in self.by_criterion:
                own = weights.owner == at
                alone = replace(weights, criteria=np.eye(len(weights.criteria))[at], penalty=weights.penalty & False)
                learnt = Supervised().fit(self.by_criterion[criterion.id].among(rows), alone)
                weights, settled = (
                    replace(weights, programs=np.where(own, learnt.programs, weights.programs)),
                    settled | own,
                )
        manifest = _uncalibrated(
            with_weights(self._manifest, self._weights(evidence, weights, Supervised(settled, self._guard)))
        )
        used = self._gathered.responses[rows[self._observed.labelled.owner[self._gathered.responses]]]
        scores = weights_of(manifest).score(self._observed.program_scores[used])
        return self._decided(manifest, scores, used)

    def cross_validate(self, advance: Callable[[int, int], object] = max) -> tuple[Observations, Floats]:
        """Every row as a fit on the other folds judges it, and the log-odds of each comparison within one fold."""
        observed, gathered = self._observed, self._gathered
        folds = observed.labelled.split(*[1.0] * _FOLDS)
        results, logits = list(observed.results), np.full(len(gathered.rows), np.nan)
        for fold in np.unique(folds):
            manifest, tested = self.learn(folds != fold), np.flatnonzero(folds == fold)
            for at, result in zip(tested, observed.subset(tested).under(manifest).results, strict=True):
                results[at] = result
            within = (folds[gathered.rows] == fold).all(axis=1)
            weights, evidence = weights_of(manifest), gathered.evidence.subset(within)
            scores = weights.score(evidence.scores)
            logits[within] = weights.sharpness * np.nan_to_num(
                scores[evidence.pairs[:, 0]] - scores[evidence.pairs[:, 1]]
            )
            advance(int(fold) + 2, _FOLDS + 1)
        return replace(observed, results=tuple(results)), logits

    def recalibrated(self, manifest: Manifest, unseen: Observations, logits: Floats) -> Manifest:
        """A fit is surer on its own rows than it should be on new ones."""
        evidence, used = self._gathered.evidence, self._gathered.responses
        assert evidence.outcomes is not None and evidence.worth is not None
        # Ties say nothing about which side wins, which is what `p_a` is the chance of.
        scored = ~np.isnan(logits) & (evidence.outcomes != 0.5)
        correction = fit_sharpness(logits[scored], evidence.outcomes[scored], evidence.worth[scored], 1.0)
        sharpness = round(manifest.voting.sharpness * correction, 4)
        manifest = replace(manifest, voting=replace(manifest.voting, sharpness=sharpness))
        return self._decided(manifest, unseen.scores[used], used)

    def _weights(self, evidence: Evidence, present: Weights, supervised: Supervised) -> Weights:
        """The fit is run again without the programs that added nothing to it."""
        weights = supervised.fit(evidence, present)
        assert evidence.worth is not None
        # Unless it is for speed, pruning changes next to nothing, so the folds do without.
        is_worth_it = evidence is self._gathered.evidence and evidence.worth.sum() >= _FEWEST_TO_PRUNE
        if not self._prune or not (self._faster or is_worth_it):
            return weights
        allowance = _FASTER_LOSS if self._faster else NEGLIGIBLE_LOSS
        kept = survivors(evidence, weights, allowance, self._costs, self._droppable)
        return weights if kept.all() else supervised.fit(evidence, replace(present, programs=present.programs * kept))

    def _decided(self, manifest: Manifest, scores: Floats, responses: np.ndarray) -> Manifest:
        labelled, known = self._observed.labelled, ~np.isnan(scores)
        if not labelled.is_pass_fail or not known.any():
            return manifest
        decision = fit_decision(manifest, scores[known].clip(0, 1), labelled.ratings[responses][known])
        return with_room_for_doubt(replace(manifest, decision=decision), self._manifest)


def _held_out(before: Observations, after: Observations) -> HeldOut:
    old, new = (Sample.of(each).without_ties() for each in (before, after))
    if not before.labelled.is_pass_fail:
        return HeldOut(new.metric, old.estimate(old.judge), new.estimate(new.judge), new.estimate(new.length), len(new))
    rivals = ((old, verdicts_of(before, old)), (new, verdicts_of(after, new)), (new, longer_half(new)))
    was, now, longer = (rate_interval(balanced(sample, said), sample.groups) for sample, said in rivals)
    return HeldOut("balanced accuracy", was, now, longer, len(new))


def _reversed(evidence: Evidence) -> list[int]:
    if evidence.outcomes is None or evidence.worth is None:
        return []
    agreement = np.sign(evidence.gaps()) * (2 * evidence.outcomes - 1)[:, None]
    return list(np.flatnonzero(evidence.worth @ agreement < -_CLEARLY * np.sqrt(evidence.worth @ np.abs(agreement))))
