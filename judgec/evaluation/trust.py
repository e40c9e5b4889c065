"""The trust report of `judgec eval`: what a judge, ours or any other, is fit for on each criterion."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Literal

import numpy as np

from judgec.evaluation import trust_measures as measures
from judgec.evaluation.evidence import prompt_key
from judgec.evaluation.observed import Observed
from judgec.evaluation.systems import system_names
from judgec.evaluation.trust_measures import HumanAgreement, Offset, OrderAgreement, RowAgreement, Scale
from judgec.evaluation.trust_samples import Sample, samples
from judgec.spec.bundle import Bundle
from judgec.spec.plain import plain_data
from judgec.spec.results import Score
from judgec.stats.basics import Estimate, Floats, ranks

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
    observed: Sequence[Observed] = field(repr=False)

    @property
    def overall(self) -> CriterionTrust:
        return self.criteria[0]

    def to_dict(self) -> dict[str, Any]:
        return {"format": TRUST_FORMAT, "verdict": self.overall.verdict, "why": self.overall.why, **plain_data(self)}


def trust_report(
    observed: Sequence[Observed],
    target: str = "",
    *,
    column: str | None = None,
    system: str | None = None,
    scale: Scale | None = None,
    bundle: Bundle | None = None,
) -> Trust:
    """`target` and `column` name the fields of the labels and of recorded verdicts, which may each be split by
    quality. `scale` is the lowest and highest possible label; it is guessed if left out. No verdict rests on the
    prompts whose labels `bundle` was fitted to."""
    fitted_on = bundle.fitted_on if bundle and bundle.manifest.voting.labelled else frozenset()
    fresh = [each._replace(ratings=None) if prompt_key(each.row) in fitted_on else each for each in observed]
    fitted = sum(one.ratings != other.ratings for one, other in zip(observed, fresh, strict=True))
    is_all_fitted = bool(fitted) and not any(each.ratings for each in fresh)
    observed = observed if is_all_fitted else fresh
    names = system_names([each.row for each in observed], system)
    is_share = column is None and any(isinstance(each.result, Score) and each.result.criteria for each in observed)
    criteria = []
    for sample in samples(observed, target, column):
        offset, judge = measures.offset(sample, scale, is_share=is_share)
        rows, humans = measures.row_agreement(sample), measures.human_agreement(sample)
        order = measures.order_agreement(sample, names, judge)
        judgement = _ALL_FITTED if is_all_fitted else _judgement(sample, order, rows, humans)
        worst = _worst(sample, judge, observed)
        criteria.append(
            CriterionTrust(sample.name, sample.basis, *judgement, order, offset, rows, humans, worst, sample, judge)
        )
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


def _worst(sample: Sample, judge: Floats, observed: Sequence[Observed]) -> list[Disagreement]:
    """Wrong winners that the judge was surest of and people agreed on, or the scores furthest out of place."""
    if not sample.items:
        return []
    if sample.is_compared:
        support = [1 - fmean([abs(vote - item.human) for vote in item.votes] or [0]) for item in sample.items]
        votes = np.array([len(item.votes) for item in sample.items])
        sureness = np.array([item.confidence for item in sample.items]) + 1e-3 * (1 + votes)
        gaps = (np.abs(judge - sample.human) == 1) * sureness * np.array(support)
    else:
        # In standard units, so that an offset or a narrower range alone is no disagreement.
        ours, theirs = ((each - each.mean()) / (each.std() or 1.0) for each in (judge, sample.human))
        is_misplaced = np.abs(ranks(judge) - ranks(sample.human)) > len(judge) / 4
        gaps = np.abs(ours - theirs) * is_misplaced * (np.abs(judge - sample.human) > 1e-9)
    found = []
    for at in np.argsort(-gaps, kind="stable")[: min(_WORST_SHOWN, np.count_nonzero(gaps))]:
        item, each = sample.items[at], observed[sample.items[at].row]
        sides = _SIDES if each.row.shape == "pair" else {1.0: f"no. {item.positions[0] + 1}"}
        sides = {0.0: f"no. {item.positions[-1] + 1}"} | sides
        said = [sides[one] if sample.is_compared else round(one, 3) for one in (float(judge[at]), item.human)]
        found.append(Disagreement(each.row.id, sample.name, said[0], said[1], item.positions, item.row, each))
    return found
