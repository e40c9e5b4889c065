"""The trust report of `judgec eval`: what a judge, ours or any other, is fit for on each criterion."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Literal

import numpy as np

from judgec.evaluation import trust_measures as measures
from judgec.evaluation.labelled_set import was_fitted_on
from judgec.evaluation.observed import Observations, Observed
from judgec.evaluation.pass_fail import verdicts_of
from judgec.evaluation.sample import Sample
from judgec.evaluation.systems import system_names
from judgec.evaluation.trust_criteria import OVERALL, samples
from judgec.evaluation.trust_measures import HumanAgreement, Offset, OrderAgreement, RowAgreement, Scale
from judgec.spec.bundle import Bundle
from judgec.spec.plain import plain_data
from judgec.stats.basics import Estimate, Floats

TRUST_FORMAT = 1

Verdict = Literal["fit to judge single rows", "fit to screen systems", "neither", "too few labels to say"]
Answer = Literal["yes", "no", "unsure", "untested"]

# A tau of 0.5 puts three of every four couples of systems in people's order.
ORDER_BAR = 0.5
ROW_BARS = {"accuracy": 0.75, "auc": 0.8, "spearman": 0.6}
# Where people disagree, matching one of them is enough, provided that it is well above chance.
_NEARLY_HUMAN = 0.05
_ROW_FLOORS = {"accuracy": 0.6, "auc": 0.65, "spearman": 0.3}
_FEWEST_LABELS, _FEWEST_PROMPTS = 30, 10
_WORST_SHOWN = 10
# A score within this share of the scale from its label is no disagreement.
_SLIGHT_SHARE = 0.1
_SIDES = {1.0: "a", 0.0: "b", 0.5: "tie"}

_ALL_FITTED: tuple[Verdict, str, Answer, Answer] = (
    "too few labels to say",
    "It was fitted on every labelled prompt, so these figures flatter it. Label other prompts.",
    "unsure",
    "unsure",
)
_ROW_WORDS = {
    "yes": "It agrees with the labels row by row.",
    "no": "Row by row it differs from the labels too often.",
    "unsure": "Whether it agrees row by row is still open.",
}
_ORDER_WORDS = {
    "yes": "It puts systems in much the same order as the labels do.",
    "no": "It does not put systems in the labels' order.",
    "unsure": "Whether it puts systems in the labels' order is still open.",
    "untested": f"The order of systems is untested: that needs {measures.FEWEST_SYSTEMS} that are named, and differ.",
}


@dataclass(frozen=True)
class Disagreement:
    """`judge` and `human` are sides for two responses, and numbers on the labels' scale for one."""

    id: str | int
    criterion: str
    judge: str | float
    human: str | float
    positions: tuple[int, ...]
    # The row's place among those observed, and the row itself.
    row: int = field(repr=False)
    observed: Observed = field(repr=False)


@dataclass(frozen=True)
class CriterionTrust:
    name: str
    # What was held against what.
    basis: str
    verdict: Verdict
    why: str
    screens_systems: Answer
    judges_rows: Answer
    order: OrderAgreement | None
    offset: Offset | None
    rows: RowAgreement
    between_humans: HumanAgreement | None
    worst: list[Disagreement]
    # The decided items, and the judge's scores for them on the labels' scale.
    sample: Sample = field(repr=False)
    scores: Floats = field(repr=False)


@dataclass(frozen=True)
class Trust:
    # The first is the judge as a whole.
    criteria: list[CriterionTrust]
    warnings: list[str]
    # The rows, with only the labels that were used.
    observed: Observations = field(repr=False)

    @property
    def overall(self) -> CriterionTrust:
        return self.criteria[0]

    def to_dict(self) -> dict[str, Any]:
        return {"format": TRUST_FORMAT, "verdict": self.overall.verdict, "why": self.overall.why, **plain_data(self)}


def trust_report(
    observed: Observations,
    *,
    system: str | None = None,
    scale: Scale | None = None,
    bundle: Bundle | None = None,
    is_cross_validated: bool = False,
) -> Trust:
    """`scale` is the lowest and highest possible label; it is guessed if left out. No verdict rests on results that
    come from weights fitted on the same prompts."""
    flatters = bundle if bundle and bundle.manifest.voting.labelled and not is_cross_validated else None
    labelled = observed.labelled
    fresh = labelled.without_labels(bool(flatters and was_fitted_on(flatters, row)) for row in labelled.rows)
    fitted = int(labelled.is_labelled.sum() - fresh.is_labelled.sum())
    is_all_fitted = bool(fitted) and not fresh.is_labelled.any()
    observed = observed if is_all_fitted else observed.against(fresh)
    names = system_names(labelled.rows, system)
    # A score that judgec gave runs from 0 to 1, whatever part of that these rows reach.
    is_share = any(side.criteria and 0 <= (side.score or 0) <= 1 for side in observed.sides)
    criteria: list[CriterionTrust] = []
    for name, basis, whole in samples(observed, bundle):
        if criteria and np.isnan(whole.judge).all():
            continue
        sample = whole.decided()
        offset, judge = measures.offset(sample, scale, is_share=is_share and not np.any(sample.judge > 1))
        rows, humans = measures.row_agreement(whole), measures.human_agreement(sample)
        order = measures.order_agreement(sample, names, judge)
        judgement = _ALL_FITTED if is_all_fitted else _judgement(sample, order, rows, humans)
        worst = _worst(name, sample, judge, offset, observed)
        criteria.append(CriterionTrust(name, basis, *judgement, order, offset, rows, humans, worst, sample, judge))
    chosen = sum(bool(each.ratings) and each.row.get("drawn") == "informative" for each in observed)
    warnings = [f"{chosen:,} of these rows were chosen in the studio for being hard, which understates agreement."]
    left_out = [f"The trust report leaves out the {fitted:,} labelled rows whose prompts the judge was fitted on."]
    return Trust(criteria, warnings * bool(chosen) + left_out * (bool(fitted) and not is_all_fitted), observed)


def _judgement(
    sample: Sample, order: OrderAgreement | None, rows: RowAgreement, humans: HumanAgreement | None
) -> tuple[Verdict, str, Answer, Answer]:
    if rows.n < _FEWEST_LABELS or rows.prompts < _FEWEST_PROMPTS:
        needed = f"A verdict needs {_FEWEST_LABELS} labels on {_FEWEST_PROMPTS} prompts"
        return "too few labels to say", f"{needed}, and there are {rows.n} on {rows.prompts}.", "unsure", "unsure"
    if not sample.is_compared and not np.ptp(sample.human):
        return "too few labels to say", "Every label is the same.", "unsure", "unsure"
    screens: Answer = "untested" if order is None or order.tau is None else _clears(order.tau, ORDER_BAR)
    judges = _clears(rows.estimate, ROW_BARS[rows.metric])
    why = [_ROW_WORDS[judges], _ORDER_WORDS[screens]]
    if judges != "yes" and humans and _clears(humans.lead, -_NEARLY_HUMAN) == "yes":
        judges = _clears(rows.estimate, _ROW_FLOORS[rows.metric])
        why[0] = "Row by row it agrees with the labellers as well as they do with each other"
        why[0] += "." if judges == "yes" else ", but that is too near chance to rely on."
    if screens == "yes" and order and order.tau and (order.length_baseline or 0) >= order.tau.value:
        why.append("Length alone orders these systems as well.")
    if judges == "yes" and rows.estimate and (rows.length_baseline or 0) >= rows.estimate.value:
        why.append("Length alone agrees with these labels as well.")
    if rows.coverage < 0.95:
        why.append(f"This holds for the {rows.coverage:.0%} of labelled rows that it decides.")
    verdict: Verdict = "too few labels to say" if "unsure" in (screens, judges) else "neither"
    if "yes" in (screens, judges):
        verdict = "fit to judge single rows" if judges == "yes" else "fit to screen systems"
    if verdict == "too few labels to say":
        why.append(f"The labels cover {rows.prompts:,} prompts; label more.")
    return verdict, " ".join(why), screens, judges


def _clears(estimate: Estimate | None, bar: float) -> Answer:
    """By the whole interval. A judge that scores everything alike has no correlation to estimate."""
    if estimate is None or (estimate.high is not None and estimate.high <= bar):
        return "no"
    return "yes" if estimate.low is not None and estimate.low > bar else "unsure"


def _worst(
    name: str, sample: Sample, judge: Floats, offset: Offset | None, observed: Observations
) -> list[Disagreement]:
    """Wrong winners that the judge was surest of and people agreed on, or the scores furthest from their labels."""
    if offset is None:
        return []
    gaps = np.abs(judge - sample.human)
    if offset.scale:
        is_only_offset = np.isclose(judge - sample.human, offset.estimate.value) & (len(judge) > 1)
        gaps *= (gaps > _SLIGHT_SHARE * (offset.scale[1] - offset.scale[0])) & ~is_only_offset
        if sample.labelled.is_pass_fail and name == OVERALL:
            gaps *= verdicts_of(observed, sample) != sample.human
    else:
        votes = measures.votes_on(sample)
        support = [
            1 - fmean([abs(one - own) for one in given] or [0]) for given, own in zip(votes, sample.human, strict=True)
        ]
        chances = np.array([observed.results[at].confidence for at in sample.rows], dtype=float) - 0.5
        apart = np.nan_to_num(np.abs(observed.scores[sample.first] - observed.scores[sample.second]))
        sureness = np.where(np.isnan(chances), apart, chances) + 1e-3 * (1 + np.array(list(map(len, votes))))
        gaps = (gaps == 1) * sureness * np.array(support)
    found = []
    for at in np.argsort(-gaps, kind="stable")[: min(_WORST_SHOWN, np.count_nonzero(gaps))]:
        row, positions = int(sample.rows[at]), sample.positions(at)
        each = observed[row]
        sides = (
            _SIDES if each.row.shape == "pair" else {1.0: f"no. {positions[0] + 1}", 0.0: f"no. {positions[-1] + 1}"}
        )
        ours, theirs = (
            sides[one] if sample.is_compared else round(one, 3) for one in (float(judge[at]), float(sample.human[at]))
        )
        found.append(Disagreement(each.row.id, name, ours, theirs, positions, row, each))
    return found
