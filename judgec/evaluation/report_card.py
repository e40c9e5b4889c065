"""`judgec eval`: agreement with labels, always beside the baselines."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from judgec.evaluation.labelled_set import was_fitted_on
from judgec.evaluation.observed import Observations
from judgec.evaluation.pass_fail import PassFail, pass_fail, verdicts_of
from judgec.evaluation.sample import CHANCE, Metric, Sample
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.plain import plain_data
from judgec.stats.basics import Estimate, Floats
from judgec.stats.calibration import Bin, calibration_error, reliability
from judgec.voting.majority import cast_votes

REPORT_FORMAT = 1
_FEW_LABELS = 30
_MOST_SUBSETS = 60


class Line(NamedTuple):
    """One figure. `coverage` is the share of the n labelled items on which a verdict was given."""

    name: str
    estimate: Estimate | None
    n: int
    coverage: float = 1.0
    # "Longer wins" on the same items, for a subset.
    length_baseline: float | None = None


@dataclass(frozen=True)
class ReportCard:
    judge: str
    metric: Metric
    target: str
    whose_labels: str
    overall: Line
    baselines: list[Line]
    # The judge's figure less each baseline's, on the same items.
    leads: dict[str, Estimate | None]
    subsets: list[Line]
    programs: list[Line]
    # Rows: all, and those unlabelled or failed. Items: labelled ties, and the judge's ties and abstentions.
    counts: dict[str, int]
    pass_fail: PassFail | None
    calibration: list[Bin]
    calibration_error: float | None
    # (share of the verdicts kept, accuracy on them), keeping the most confident.
    accuracy_by_coverage: list[tuple[float, float]]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {"format": REPORT_FORMAT, **plain_data(self)}


def report_card(
    observed: Observations, name: str, bundle: Bundle | None = None, *, is_cross_validated: bool = False
) -> ReportCard:
    """For pairs, a tie or abstention counts half, and rows labelled tie are left out. Errors are never scored."""
    labelled, everything = observed.labelled, Sample.of(observed)
    sample = everything.without_ties()
    if not len(sample):
        raise JudgecError(
            "No judged row has a label that prefers one response, so agreement cannot be measured.",
            "Give pairs a `label` of a or b, or name the field of ratings or pass/fail with --target.",
        )
    scores = observed.program_scores
    rivals = {"longer wins": sample.length, "shorter wins": sample.by_item(-labelled.lengths)}
    if scores.shape[1] > 1:
        rivals["majority vote"] = _majority(sample, scores)
    files = [entry.file for entry in bundle.manifest.programs] if bundle else []
    names = np.array([str(row.get("subset") or "") for row in labelled.rows])[sample.rows]
    subsets = sorted(set(names.tolist()) - {""})
    parts = {each: sample.subset(names == each) for each in subsets if 1 < len(subsets) <= _MOST_SUBSETS}
    counts = {
        "rows": len(observed),
        "unlabelled": sum(each.ratings is None and not each.row.problem for each in observed),
        "errors": int(observed.has_failed.sum()),
        "labelled ties": len(everything) - len(sample),
        "ties": int(np.sum(sample.judge == 0.5)) * sample.is_compared,
        "abstentions": int(np.isnan(sample.judge).sum()),
    }
    verdicts = verdicts_of(observed, sample) if labelled.is_pass_fail else sample.judge
    has_verdicts = labelled.is_pass_fail and (bundle is not None or not np.isnan(verdicts).all())
    card = ReportCard(
        name,
        sample.metric,
        labelled.source,
        labelled.whose,
        _line(name, sample, sample.judge),
        [_line(rival, sample, values) for rival, values in rivals.items()],
        {rival: sample.lead(sample.judge, values) for rival, values in rivals.items()},
        [_line(each, part, part.judge) for each, part in parts.items()],
        [_line(file, sample, sample.by_item(scores[:, at]), quick=True) for at, file in enumerate(files)],
        counts,
        pass_fail(sample, verdicts) if has_verdicts else None,
        *_calibration(observed, sample, verdicts),
        [],
    )
    seen = sum(was_fitted_on(bundle, labelled.rows[at]) for at in np.unique(everything.rows)) if bundle else 0
    if seen:
        fate = "so each is judged by a fit on other prompts" if is_cross_validated else "which flatters it"
        total = len(np.unique(everything.rows))
        card.warnings.append(f"{seen} of these {total} rows have prompts that it was fitted on, {fate}.")
    card.warnings.extend(_warnings(card, bundle))
    return card


def _line(name: str, sample: Sample, values: Floats, *, quick: bool = False) -> Line:
    """`quick` leaves out the interval where resampling is slow."""
    decided = ~np.isnan(values) & ((values != 0.5) | (not sample.is_compared))
    if quick and not sample.is_compared:
        estimate = None if (value := sample.value(values)) is None else Estimate(value, None, None)
    else:
        estimate = sample.estimate(values)
    return Line(name, estimate, len(sample), float(decided.mean()), sample.value(sample.length))


def _majority(sample: Sample, scores: Floats) -> Floats:
    """Each program votes for a side; on lone responses, for those above its own median."""
    own = scores[sample.first]
    if sample.is_compared:
        return np.asarray(0.5 + 0.5 * np.sign(cast_votes(np.nan_to_num(own - scores[sample.second])).sum(axis=1)))
    medians = [np.median(known) if len(known := column[~np.isnan(column)]) else 0.0 for column in own.T]
    return np.asarray(cast_votes(np.nan_to_num(own - medians)).sum(axis=1))


def _calibration(
    observed: Observations, sample: Sample, verdicts: Floats
) -> tuple[list[Bin], float | None, list[tuple[float, float]]]:
    confidence = np.array([observed.results[at].confidence for at in sample.rows], dtype=float)
    known = ~np.isnan(confidence) & (sample.is_compared or sample.labelled.is_pass_fail)
    if not known.any():
        return [], None, []
    confidence, credit = confidence[known], 1 - np.abs(verdicts - sample.human)[known]
    bins, credit = reliability(confidence, credit), credit[np.argsort(-confidence, kind="stable")]
    kept = sorted({max(1, round(len(credit) * tenth / 10)) for tenth in range(1, 11)})
    return bins, calibration_error(bins), [(count / len(known), float(credit[:count].mean())) for count in kept]


def _warnings(card: ReportCard, bundle: Bundle | None) -> Iterator[str]:
    estimate, chance = card.overall.estimate, CHANCE[card.metric]
    if estimate is None:
        yield "Its scores, or the labels, do not vary, so it is no better than any baseline here."
    if estimate and estimate.high is not None and estimate.high < chance:
        yield "It is inverted: it prefers what the labels reject. Check the labels' meaning and the rubric's polarity."
    else:
        if estimate and estimate.value < chance:
            yield "It is below chance here, and may be inverted; more labels would tell."
        for rival, lead in card.leads.items():
            if lead and lead.value <= 0:
                yield f'It is no better than "{rival}" on these rows.'
            elif lead and (lead.low is None or lead.low <= 0):
                yield f'It is no better than "{rival}" beyond chance: the interval of its lead includes 0.'
    if card.pass_fail:
        given = {verdict for counts in card.pass_fail.confusion.values() for verdict, count in counts.items() if count}
        if len(given) == 1:
            yield f'Its verdict is "{given.pop()}" on every row, so its verdicts tell nothing here.'
    if card.overall.n < _FEW_LABELS:
        yield f"{card.overall.n} labels are too few to conclude much; label at least {_FEW_LABELS}."
    if bundle and card.metric == "accuracy" and not bundle.manifest.voting.labelled:
        yield "Its weights have never been fitted to labels, so `p_a` is not calibrated. `judgec fit` does that."
    if bundle and card.pass_fail and not bundle.manifest.decision.calibration and not bundle.manifest.is_exact:
        yield f"It passes at {bundle.manifest.pass_mark:g}, which no labels chose. `judgec fit` fits the pass mark."
