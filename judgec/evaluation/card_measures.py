"""Measuring the figures on a judge's card."""

from collections import Counter

import numpy as np

from judgec.evaluation.card import RATES, ROWS_FOR_SAVINGS, Card, CardLine, Cost
from judgec.evaluation.doubt import doubts_of
from judgec.evaluation.drift import Profile
from judgec.evaluation.observed import Observations
from judgec.evaluation.pass_fail import balanced, longer_half, verdicts_of
from judgec.evaluation.sample import Sample
from judgec.judging.combine import RULE_MET_FROM
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Criterion
from judgec.spec.rows import row_key
from judgec.stats.agreement import mean_of
from judgec.stats.basics import Estimate, Floats, sigmoid
from judgec.stats.calibration import fit_logistic
from judgec.stats.certificate import rows_asked
from judgec.stats.resampling import rate_interval, value_of

_TRIALS = 3
_RISK = 0.1
_DIGITS = 4


def measure_card(bundle: Bundle, fitted: Observations, tested: Observations, parts: list[int], cost: Cost) -> Card:
    """`fitted` are the rows that made the judge, which only set each criterion's own pass mark here."""
    labelled, manifest = tested.labelled, bundle.manifest
    sample = Sample.of(tested)
    has_verdicts = sample.is_compared or _is_pass_fail(fitted, tested)
    said = verdicts_of(tested, sample) if has_verdicts and not sample.is_compared else sample.judge
    doubts = doubts_of([tested.results[at] for at in sample.rows], manifest.pass_mark)
    is_certifiable = has_verdicts and all(labelled.rows[at].shape != "group" for at in sample.rows)
    reasons = [f"{name}: {side.why[name]}" for side in tested.sides if side.verdict is None for name in side.unscored]
    overall = _line("overall", "", True, sample, said, doubts if is_certifiable else None, has_verdicts, reasons)
    rows = [*fitted.labelled.rows, *labelled.rows]
    return Card(
        labelled.source,
        labelled.labeller,
        "agreement" if has_verdicts else "Spearman",
        parts,
        overall,
        [_criterion_line(each, fitted, tested) for each in manifest.criteria],
        cost,
        Profile.of(rows),
        bundle.scoring_hash,
        "",
        sorted(map(row_key, rows)),
    )


def _is_pass_fail(*parts: Observations) -> bool:
    ratings = np.concatenate([part.labelled.ratings for part in parts])
    return not parts[0].labelled.is_compared and bool(np.isin(ratings[~np.isnan(ratings)], (0, 1)).all())


def _criterion_line(criterion: Criterion, fitted: Observations, tested: Observations) -> CardLine:
    name, quality = criterion.id, fitted.labelled.quality_of(criterion)
    if quality:
        fitted, tested = (each.against(each.labelled.on(quality)) for each in (fitted, tested))
    sample, reasons = Sample.of(tested, name), [side.why[name] for side in tested.sides if name in side.unscored]
    said, doubts, is_pass_fail = sample.judge, None, _is_pass_fail(fitted, tested)
    is_unscored = np.array([name in side.unscored for side in tested.sides], dtype=bool)
    if sample.is_compared:
        said = np.where(is_unscored[sample.first] | is_unscored[sample.second], np.nan, np.nan_to_num(said, nan=0.5))
    elif is_pass_fail:
        known = Sample.of(fitted, name).decided()
        is_fitted = criterion.kind == "proxy" and len(np.unique(known.human)) == 2
        slope, even_at = fit_logistic(known.judge, known.human) if is_fitted else (8.0, RULE_MET_FROM)
        # A criterion that does not apply counts against nothing.
        chances = np.where(is_unscored[sample.first], np.nan, sigmoid(slope * (np.nan_to_num(said, nan=1.0) - even_at)))
        said, doubts = np.round(chances + 1e-9), np.minimum(chances, 1 - chances)
    reasons = [criterion.note] * bool(criterion.note and not criterion.programs) or reasons
    is_own = bool(quality) or all(len(side.criteria) == 1 for side in tested.sides)
    return _line(name, criterion.kind, is_own, sample, said, doubts, sample.is_compared or is_pass_fail, reasons)


def _line(
    name: str,
    kind: str,
    is_own: bool,
    sample: Sample,
    said: Floats,
    doubts: Floats | None,
    has_verdicts: bool,
    reasons: list[str],
) -> CardLine:
    saved = [] if doubts is None or not len(sample) else [_saved(doubts, said, sample.human, rate) for rate in RATES]
    kept = ~np.isnan(said) & ((sample.human != 0.5) | (not sample.is_compared))
    decided, values, balanced_accuracy = sample.subset(kept), said[kept], None
    if has_verdicts and not sample.is_compared:
        agreement = rate_interval(mean_of(values == decided.human), decided.groups)
        balanced_accuracy = rate_interval(balanced(decided, values), decided.groups)
        base = decided if len(decided) else sample
        passes = value_of(mean_of(base.human), len(base))
        longer = value_of(mean_of(longer_half(base) == base.human), len(base)) if len(base) else None
        baselines = {"commonest label": passes if passes is None else max(passes, 1 - passes), "length": longer}
    else:
        base = decided if len(decided) else sample.without_ties()
        agreement = decided.estimate(values)
        baselines = {"chance": 0.5 if has_verdicts else 0.0, "length": base.value(base.length)}
    return CardLine(
        name,
        kind,
        is_own,
        len(decided),
        _rounded(agreement),
        _rounded(balanced_accuracy),
        {rival: value and round(value, _DIGITS) for rival, value in baselines.items()},
        round(float(np.isnan(said).sum() / max(1, len(said))), _DIGITS),
        next((why for why, _ in Counter(reasons).most_common(1)), ""),
        saved,
    )


def _saved(doubts: Floats, said: Floats, human: Floats, rate: float) -> float:
    """What certified runs save on files that are drawn from these rows."""
    shares = []
    for seed in range(_TRIALS):
        drawn = np.resize(np.random.default_rng(seed).permutation(len(said)), ROWS_FOR_SAVINGS)
        kinds = (said[drawn, None] == 1).astype(float)
        shares.append(1 - rows_asked(doubts[drawn], kinds, (said == human)[drawn], rate, _RISK, seed).mean())
    return round(float(np.mean(shares)), 2)


def _rounded(estimate: Estimate | None) -> Estimate | None:
    return estimate and Estimate._make(part and round(part, _DIGITS) for part in estimate)
