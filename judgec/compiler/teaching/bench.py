"""Trying a set of programs: it is fitted on the teaching rows, and measured on the selecting rows."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from judgec.compiler.teaching.labelling import varies
from judgec.compiler.teaching.parts import SELECTING, TEACHING, Parts
from judgec.evaluation.evidence import gather
from judgec.evaluation.fitting import learn
from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.observed import Observations
from judgec.judging.columns import ProgramColumns
from judgec.judging.combine import Combiner
from judgec.judging.judge import programs_of
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Criterion, Decision
from judgec.stats.calibration import log_loss

# No single verdict may count as surer than this, so that one noisy label cannot decide what is kept.
_SUREST = 0.98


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


class Trial(NamedTuple):
    # What the fitted programs know of a selecting row's label beyond its base rate, in nats.
    information: float
    # Their results on the teaching and selecting rows.
    observed: Observations


class Bench:
    def __init__(self, parts: Parts) -> None:
        self.labelled, part = parts.only(TEACHING, SELECTING)
        self.is_teaching = part == TEACHING
        self.columns = ProgramColumns([case for row in self.labelled.rows for case in row.cases()])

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
        if not view.manifest.programs or not varies(task.labelled.subset(self.is_teaching)):
            return Trial(0.0, observed)
        fitted = learn(view.manifest, observed, self.is_teaching)
        observed = observed.under(fitted)
        selecting = observed.subset(~self.is_teaching)
        if task.labelled.is_pass_fail:
            gained = _information_in_verdicts(selecting, float(np.nanmean(task.labelled.ratings)))
        else:
            gained = _information_in_gaps(selecting, fitted.voting.sharpness)
        return Trial(gained / len(selecting), observed)


def _information_in_verdicts(observed: Observations, base_rate: float) -> float:
    chances = np.array([side.p_pass for side in observed.sides], dtype=float).clip(1 - _SUREST, _SUREST)
    passed = observed.labelled.ratings
    return float(
        np.nansum(np.log(np.where(passed == 1, chances / base_rate, (1 - chances) / (1 - base_rate))) + 0 * passed)
    )


def _information_in_gaps(observed: Observations, sharpness: float) -> float:
    evidence, responses, *_ = gather(observed, labelled=True)
    assert evidence.outcomes is not None and evidence.worth is not None
    first, second = observed.scores[responses][evidence.pairs.T]
    surest = np.log(_SUREST / (1 - _SUREST))
    losses = log_loss(np.clip(sharpness * (first - second), -surest, surest), evidence.outcomes)
    return float(evidence.worth @ (np.log(2) - losses))
