"""Deciding which programs a judge keeps, and which criteria code cannot take on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from statistics import fmean
from typing import NamedTuple

import numpy as np

from judgec.auditing.behaviour import are_duplicates
from judgec.compiler.teaching.bench import Bench, Gain, Task
from judgec.evaluation.observed import Observations
from judgec.evaluation.sample import CHANCE, Sample
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Criterion, ProgramEntry

# In nats a row. It is about a fifth of a point of accuracy.
LEAST_GAIN = 0.002
# In standard errors. Many candidates are tried, so two would be reached by luck too often.
_BEYOND_LUCK = 2.5
# A few dozen rows cannot rank good programs, and their mean does better on new rows than the one that looks best. So
# a written program that beats chance by this many standard errors stays, unless it does harm by as many.
_CLEARLY = 1.65
_FEWEST_OF_A_KIND = 3
_GAMED = "it can be gamed"


class Candidate(NamedTuple):
    """Programs that are offered together for one criterion, which may be new to the judge."""

    name: str
    criterion: Criterion
    # Their weights are relative to each other.
    sources: Mapping[ProgramEntry, str]


class Decided(NamedTuple):
    """What became of a candidate. `gain` is None if it never reached the selecting rows."""

    name: str
    criterion: str
    kept: bool
    why: str
    gain: float | None = None


def select(
    bundle: Bundle, bench: Bench, task: Task, candidates: Sequence[Candidate], *, may_replace: bool = True
) -> tuple[Bundle, list[Decided]]:
    """Takes the candidate that helps most, beside the criterion's programs or in their place, until none does."""
    decided, remaining = [], list(candidates)
    while remaining:
        present, helping = bench.trial(bundle, task), []
        for each in remaining:
            options = [with_candidate(bundle, each), *([with_candidate(bundle, each, alone=True)] * may_replace)]
            trials = ((bench.trial(option, task), option) for option in _distinct(options))
            tried = [(one.gain_over(present), option) for one, option in trials if not one.is_gamed_beyond(present)]
            if not tried:
                decided.append(Decided(each.name, each.criterion.id, False, _GAMED))
                continue
            gain, option = max(tried, key=lambda one: one[0])
            if _is_gain(gain):
                helping.append((gain, option, each))
            else:
                # What does not help now will hardly help once more has been added.
                decided.append(Decided(each.name, each.criterion.id, False, "it does not help", gain.value))
        helping.sort(key=lambda one: one[0], reverse=True)
        for gain, option, each in helping[:1]:
            decided.append(Decided(each.name, each.criterion.id, True, "it helps", gain.value))
            bundle = option
        remaining = [each for *_, each in helping[1:]]
    return bundle, decided


def admit(bundle: Bundle, bench: Bench, task: Task, candidates: Sequence[Candidate]) -> tuple[Bundle, list[Decided]]:
    """Adds each written program that helps the judge, or that is good alone, does no harm and says something new."""
    decided, present = [], bench.trial(bundle, task)
    for each in candidates:
        option = with_candidate(bundle, each)
        trial = bench.trial(option, task)
        gain = trial.gain_over(present)
        is_kept, why = _is_gain(gain), "it helps"
        if trial.is_gamed_beyond(present):
            is_kept, why = False, _GAMED
        elif not is_kept:
            is_kept = gain.value > -_CLEARLY * gain.error and _is_good_alone(bundle, bench, task, each)
            is_kept = is_kept and not _repeats(option, bench, task, each)
            why = "it is good alone, and does no harm" if is_kept else "it does not help"
        decided.append(Decided(each.name, each.criterion.id, is_kept, why, gain.value))
        if is_kept:
            bundle, present = option, trial
    return bundle, decided


def prune(bundle: Bundle, bench: Bench, task: Task) -> tuple[Bundle, list[Decided]]:
    """Drops each program that a model wrote which does harm, or which neither helps nor is good alone.

    A criterion keeps its last: whether it has earned that is for `demote`.
    """
    decided, present = [], bench.trial(bundle, task)
    for name, entry in [(each.id, entry) for each in task.open(bundle) for entry in each.programs]:
        (criterion,) = (each for each in bundle.manifest.criteria if each.id == name)
        if entry.author.startswith("model:") and len(criterion.programs) > 1:
            others = tuple(each for each in criterion.programs if each.file != entry.file)
            without = _with_criterion(bundle, replace(criterion, programs=others))
            trial = bench.trial(without, task)
            if trial.is_gamed_beyond(present):
                continue
            gain = present.gain_over(trial)
            own = Candidate(entry.file, criterion, {entry: bundle.sources[entry.file]})
            is_harmful = gain.value < -_CLEARLY * gain.error
            if is_harmful or (gain.value <= LEAST_GAIN and not _is_good_alone(bundle, bench, task, own)):
                why = "the others do better" if is_harmful else "it does not help"
                decided.append(Decided(entry.file, name, False, why, gain.value))
                bundle, present = without, trial
    return bundle, decided


def observed_alone(bundle: Bundle, bench: Bench, task: Task, candidate: Candidate) -> Observations:
    alone = Task((candidate.criterion.id,), task.labelled, is_own=True)
    return bench.observe(alone.view(with_candidate(bundle, candidate, alone=True)), task.labelled)


def _is_gain(gain: Gain) -> bool:
    return gain.value > max(LEAST_GAIN, gain.error)


def _is_good_alone(bundle: Bundle, bench: Bench, task: Task, candidate: Candidate) -> bool:
    return standing(observed_alone(bundle, bench, task, candidate).subset(~bench.is_teaching)) >= _CLEARLY


def _repeats(bundle: Bundle, bench: Bench, task: Task, candidate: Candidate) -> bool:
    """`bundle` holds the candidate."""
    own = observed_alone(bundle, bench, task, candidate).scores
    return sum(are_duplicates(own, column) for column in bench.observe(bundle, task.labelled).program_scores.T) != 1


def demote(bundle: Bundle, bench: Bench, task: Task, unshown: np.ndarray) -> Bundle:
    """Leaves to an LLM each criterion whose programs do no better than chance on the rows that no writer saw.

    Where labels are about the whole response, they may say little of one criterion. It then stays if the judge as a
    whole beats chance, unless it points the wrong way.
    """
    if task.labelled.is_pass_fail or not task.labelled.is_compared:
        kinds = np.unique(task.labelled.ratings[~np.isnan(task.labelled.ratings)], return_counts=True)[1]
        if kinds.sum() - kinds.max(initial=0) < _FEWEST_OF_A_KIND:
            return bundle
    observed = bench.trial(bundle, task).observed.subset(unshown)
    is_useful = standing(observed) >= _BEYOND_LUCK
    for criterion in task.open(bundle):
        is_trusted = all(entry.author in ("grammar", "hand") for entry in criterion.programs)
        own = standing(observed, criterion.id) if criterion.programs and not task.is_own else 0.0
        if not is_trusted and own < _BEYOND_LUCK and (not is_useful or own <= -_BEYOND_LUCK):
            note = "its programs did not beat the trivial baseline on the labelled rows"
            bundle = _with_criterion(bundle, replace(criterion, kind="llm", programs=(), note=note))
    return bundle


def standing(observed: Observations, criterion: str | None = None) -> float:
    """How many standard errors the scores agree with the labels above chance."""
    sample = Sample.of(observed, criterion).without_ties()
    value, known = sample.value(sample.judge), ~np.isnan(sample.judge)
    if value is None:
        return 0.0
    # The spread under chance, with each group counted as one observation.
    rows_per_group = known.sum() / max(1, len(np.unique(sample.groups[known])))
    if sample.is_compared:
        spread = np.sqrt(np.nansum((sample.judge - 0.5) ** 2)) / len(sample)
    else:
        spread = 1 / np.sqrt(known.sum())
        if sample.metric == "auc":
            share = np.mean(sample.human[known] == sample.human[known].max())
            spread /= np.sqrt(12 * share * (1 - share))
    return float((value - CHANCE[sample.metric]) / (spread * rows_per_group**0.25 or 1.0))


def with_candidate(bundle: Bundle, candidate: Candidate, *, alone: bool = False) -> Bundle:
    """The newcomers start with the weight of one more program, or half the criterion if they are several."""
    criteria = bundle.manifest.criteria
    criterion = next((each for each in criteria if each.id == candidate.criterion.id), candidate.criterion)
    staying = criterion.programs if criterion in criteria and not alone else ()
    weights = [entry.weight for entry in staying] or [1.0]
    share = (sum(weights) if len(candidate.sources) > 1 else max(weights)) / sum(
        each.weight for each in candidate.sources
    )
    sources, entries = dict(bundle.sources), list(staying)
    for entry, source in candidate.sources.items():
        if source not in (sources[each.file] for each in staying):
            file = next(name for name in _file_names(entry.file) if name.lower() not in map(str.lower, sources))
            sources[file] = source
            entries.append(replace(entry, file=file, weight=round(entry.weight * share, 6)))
    changed = replace(criterion, programs=tuple(entries), note="")
    if criterion.kind == "llm":
        changed = replace(changed, kind="proxy")
    if not changed.weight and not changed.vetoes and criterion.vetoes:
        # An estimate cannot veto, so the rule needs a share of the score.
        changed = replace(
            changed, weight=fmean([each.weight for each in criteria if each.weight] or [1]), weight_stated=False
        )
    return _with_criterion(replace(bundle, sources=sources), changed)


def _with_criterion(bundle: Bundle, changed: Criterion) -> Bundle:
    criteria = {each.id: each for each in bundle.manifest.criteria} | {changed.id: changed}
    manifest = replace(bundle.manifest, criteria=tuple(criteria.values()))
    return replace(
        bundle, manifest=manifest, sources={each.file: bundle.sources[each.file] for each in manifest.programs}
    )


def _distinct(bundles: list[Bundle]) -> list[Bundle]:
    return bundles[:1] if bundles[0].manifest == bundles[-1].manifest else bundles


def _file_names(wanted: str) -> Iterator[str]:
    yield wanted
    yield from (f"{wanted.removesuffix('.py')}_{number}.py" for number in count(2))
