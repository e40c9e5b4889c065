"""Trying a set of programs: it is fitted on the teaching rows, and measured on the selecting rows."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from judgec.auditing.resistance import Spoilt
from judgec.compiler.teaching.labelling import varies
from judgec.compiler.teaching.parts import SELECTING, TEACHING, Parts
from judgec.evaluation.evidence import gather, weights_of
from judgec.evaluation.fitting import learn
from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.observed import Observations
from judgec.judging.columns import ProgramColumns
from judgec.judging.combine import Combiner
from judgec.judging.judge import programs_of
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Criterion, Decision
from judgec.stats.basics import Floats
from judgec.stats.calibration import fit_logistic, fit_sharpness, log_loss
from judgec.voting.guard import LIMIT, Guard

# In log-odds. No verdict may count as surer than 98%, so that one noisy label cannot decide what is kept.
_SUREST = 3.9


class Task(NamedTuple):
    """Criteria that are learnt together, and the labels that they are held against."""

    criteria: tuple[str, ...]
    labelled: LabelledSet
    # Whether the labels are about one criterion alone, or about the whole response.
    is_own: bool

    def view(self, bundle: Bundle) -> Bundle:
        """The part of the judge that these labels speak of."""
        if not self.is_own:
            return bundle
        alone = replace(self.open(bundle)[0], weight=1.0, rule=False, penalty=False)
        return replace(bundle, manifest=replace(bundle.manifest, criteria=(alone,), decision=Decision()))

    def open(self, bundle: Bundle) -> list[Criterion]:
        return [each for each in bundle.manifest.criteria if each.id in self.criteria]


class Gain(NamedTuple):
    """A fall in log-loss on the selecting rows, in nats a row, with its standard error."""

    value: float
    error: float


class Trial(NamedTuple):
    # What the fitted programs know of the selecting rows' labels beyond their base rate, as each group's part of it.
    information: Floats
    # Their results on the teaching and selecting rows.
    observed: Observations
    # The most that a family of tricks raises their win rate, if the bench asks for resistance.
    rise: float = 0.0

    def is_gamed_beyond(self, other: "Trial") -> bool:
        return self.rise > max(LIMIT, other.rise)

    def gain_over(self, other: "Trial") -> Gain:
        # Anything at all helps a judge that is worse than chance, by watering it down.
        gaps = self.information - other.information * (other.information.sum() > 0)
        return Gain(float(gaps.sum()), float(gaps.std() * np.sqrt(len(gaps))))


class Bench:
    def __init__(self, parts: Parts, resisting: Bundle | None = None) -> None:
        """`resisting` is the judge so far, if it is to resist tricks."""
        self.labelled, part = parts.only(TEACHING, SELECTING)
        self.is_teaching = part == TEACHING
        self.columns = ProgramColumns([case for row in self.labelled.rows for case in row.cases()])
        self._spoilt = resisting and Spoilt(resisting.manifest, self.labelled.rows)
        self._spoilt_columns = ProgramColumns(self._spoilt.cases if self._spoilt else [])

    def guard(self, bundle: Bundle) -> Guard | None:
        if not self._spoilt or not bundle.sources:
            return None
        outcomes = self._spoilt_columns.outcomes(programs_of(bundle), range(len(self._spoilt.cases)))
        return self._spoilt.guard(bundle.manifest, outcomes)

    def tasks(self, bundle: Bundle) -> list[Task]:
        """One for each criterion with labels of its own, and one for all the others."""
        labelled, criteria = self.labelled, bundle.manifest.criteria
        qualities = {each.id: labelled.quality_of(each) for each in criteria if len(criteria) > 1}
        own = [Task((name,), labelled.on(quality), True) for name, quality in qualities.items() if quality]
        rest = tuple(each.id for each in criteria if not qualities.get(each.id))
        return own + [Task(rest, labelled, len(criteria) == 1)] * bool(rest)

    def observe(self, bundle: Bundle, labelled: LabelledSet) -> Observations:
        flat = iter(self.columns.outcomes(programs_of(bundle), range(len(self.columns.cases))))
        outcomes = tuple(tuple(islice(flat, len(row.responses))) for row in labelled.rows)
        return Observations(labelled, tuple(map(Combiner(bundle.manifest).judged, labelled.rows, outcomes)), outcomes)

    def trial(self, bundle: Bundle, task: Task) -> Trial:
        view = task.view(bundle)
        observed = self.observe(view, task.labelled)
        selecting = task.labelled.subset(~self.is_teaching)
        by_row, rise = np.zeros(len(selecting)), 0.0
        if view.manifest.programs and varies(task.labelled.subset(self.is_teaching)):
            guard = self.guard(view)
            fitted = learn(view.manifest, observed, self.is_teaching, guard)
            observed = observed.under(fitted)
            rise = float(guard.rises(weights_of(fitted)).max()) if guard else 0.0
            if task.labelled.is_pass_fail:
                by_row = _information_in_verdicts(observed.subset(~self.is_teaching))
            else:
                by_row = _information_in_gaps(observed.subset(~self.is_teaching), fitted.voting.sharpness)
        return Trial(np.asarray(np.bincount(selecting.groups, by_row) / len(selecting)), observed, rise)


def _information_in_verdicts(observed: Observations) -> Floats:
    """The scores are calibrated afresh: a program that was written from the teaching rows looks too sure on them."""
    labelled = observed.labelled
    known = ~np.isnan(labelled.ratings) & np.array([side.p_pass is not None for side in observed.sides])
    scores, passed = observed.scores[known], labelled.ratings[known]
    if len(np.unique(passed)) < 2:
        return np.zeros(len(observed))
    slope, even_at = fit_logistic(scores, passed)
    usual = np.full(len(passed), np.log(passed.mean() / (1 - passed.mean())))
    gained = log_loss(usual, passed) - log_loss(np.clip(slope * (scores - even_at), -_SUREST, _SUREST), passed)
    return np.asarray(np.bincount(labelled.owner[known], gained, len(observed)))


def _information_in_gaps(observed: Observations, sharpness: float) -> Floats:
    evidence, responses, rows, _ = gather(observed, labelled=True)
    assert evidence.outcomes is not None and evidence.worth is not None
    gaps = np.subtract(*observed.scores[responses][evidence.pairs.T])
    logits = fit_sharpness(gaps, evidence.outcomes, evidence.worth, sharpness) * gaps
    gained = evidence.worth * (np.log(2) - log_loss(np.clip(logits, -_SUREST, _SUREST), evidence.outcomes))
    return np.asarray(np.bincount(rows[:, 0], gained, len(observed)))
