"""Responses here are lists of numbers, and each program reads one, so the right weights are known."""

import json

import numpy as np
import pytest
from support.judges import bundle_of, cli, program, write_rows

import judgec
from judgec.data import read_rows
from judgec.evaluation.evidence import weights_of
from judgec.evaluation.fitting import fit
from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.observed import observe
from judgec.evaluation.report_card import report_card
from judgec.judging.judge import Judge
from judgec.spec.folder import write_folder
from judgec.voting.weights import ScoreTable

GOOD, FAIR, NOISE, BACKWARDS = (program(f"case.response.json()[{at}]") for at in range(4))
BUNDLE = bundle_of(signal=[GOOD, NOISE], fair=FAIR, backwards=BACKWARDS)


def response(random):
    quality = random.random()
    noisy = np.array([quality, quality, 0.5, 1 - quality]) + random.normal(0, [0.1, 0.3, 0.3, 0.4])
    return quality, json.dumps(noisy.clip(0, 1).round(3).tolist())


def pairs(count, seed=0):
    random = np.random.default_rng(seed)
    drawn = [(response(random), response(random)) for _ in range(count)]
    return [
        {
            "prompt": f"{seed} {at}",
            "response_a": a[1],
            "response_b": b[1],
            "label": "ab"[a[0] < b[0]],
            "subset": f"s{at % 2}",
        }
        for at, (a, b) in enumerate(drawn)
    ]


def observed(bundle, rows, target=None):
    with Judge(bundle) as judge:
        return observe(judge, LabelledSet.read(read_rows(rows), target))


def card(bundle, rows=None):
    return report_card(observed(bundle, rows or pairs(1500, seed=9)), "test", bundle)


def test_labels_find_the_good_program_prune_noise_and_reverse_nothing():
    fitted = fit(BUNDLE, observed(BUNDLE, pairs(600)))
    assert (fitted.pruned, fitted.reversed) == (("programs/signal_2.py",), ("programs/backwards_1.py",))
    assert all(criterion.weight > 0 for criterion in fitted.bundle.manifest.criteria)
    fresh = card(fitted.bundle)
    assert fresh.overall.estimate.value > 0.85 > 0.7 > card(BUNDLE).overall.estimate.value
    assert fitted.held_out.after.low < fresh.overall.estimate.value < fitted.held_out.after.high
    assert fresh.calibration_error < 0.04


def test_thirty_labels_help():
    before = card(BUNDLE).overall.estimate.value
    for seed in range(3):
        assert card(fit(BUNDLE, observed(BUNDLE, pairs(30, seed))).bundle).overall.estimate.value > before


@pytest.mark.parametrize("method", ["supervised", "label-model", "majority"])
def test_stated_weights_and_rules_stand(method):
    bundle = bundle_of(
        noise=(NOISE, {"weight": 3.0, "weight_stated": True}),
        good=GOOD,
        fair=FAIR,
        rule=(
            program("float(case.response.json()[0] > 0.05)"),
            {"kind": "exact", "rule": True, "weight": 0.0, "weight_stated": True},
        ),
    )
    fitted = fit(bundle, observed(bundle, pairs(300)), method=method).bundle
    noise, good, fair, rule = fitted.manifest.criteria
    assert (noise.weight, good.weight + fair.weight) == (3, pytest.approx(2, abs=1e-3))
    assert rule == bundle.manifest.criteria[3]


def test_copies_of_a_program_leave_an_unlabelled_fit_as_it_was():
    rows = pairs(300)
    chances = []
    for copies in (1, 11):
        bundle = bundle_of(all=[GOOD, FAIR, *[NOISE] * copies])
        fitted = fit(bundle, observed(bundle, rows), method="label-model").bundle
        chances.append([each.result.p_a for each in observed(fitted, rows)])
    assert chances[0] == pytest.approx(chances[1], abs=0.01)


@pytest.mark.parametrize(
    ("as_label", "metric"), [(lambda q: round(1 + 4 * q), "spearman"), (lambda q: "pass" if q > 0.5 else "fail", "auc")]
)
def test_ratings_and_pass_fail(tmp_path, as_label, metric):
    random = np.random.default_rng(0)
    rows = [
        {"prompt": str(at), "response": text, "human": {"q": as_label(q)}}
        for at in range(400)
        for q, text in [response(random)]
    ]
    train, test = (write_rows(tmp_path / f"{half}.jsonl", rows[half::2]) for half in (0, 1))
    write_folder(BUNDLE, tmp_path / "judge")
    cli("fit", tmp_path / "judge", train, "-o", tmp_path / "fitted", "--target", "human.q")
    report = json.loads(cli("eval", tmp_path / "fitted", test, "--target", "human.q", "--json").stdout)
    assert report["metric"] == metric
    assert report["overall"]["estimate"]["low"] > 0.8


def test_the_slopes_are_those_of_the_score():
    random = np.random.default_rng(0)
    weights = weights_of(
        bundle_of(a=[GOOD, FAIR], b=[NOISE], c=([BACKWARDS], {"penalty": True, "weight": 0.3})).manifest
    )
    scores = np.where(random.random((50, 4)) < 0.3, np.nan, random.random((50, 4)))
    pull = random.normal(size=50)
    by_program, by_criterion = ScoreTable(scores).under(weights).slopes(pull)
    for array, slopes in ((weights.programs, by_program), (weights.criteria[:2], by_criterion[:2])):
        for at, slope in enumerate(slopes):
            before = np.nansum(pull * weights.score(scores))
            array[at] *= np.exp(1e-7)
            assert (np.nansum(pull * weights.score(scores)) - before) / 1e-7 == pytest.approx(slope, abs=1e-4)


def test_the_report_card_speaks_plainly():
    rows = pairs(200)
    warnings = " ".join(card(bundle_of(noise=NOISE), rows).warnings)
    assert 'no better than "longer wins"' in warnings
    assert "never been fitted to labels" in warnings
    fitted = fit(BUNDLE, observed(BUNDLE, rows[:50])).bundle
    assert "50 of these 200 rows have prompts that it was fitted on" in card(fitted, rows).warnings[0]


def test_ties_and_abstentions_count_half_and_errors_not_at_all():
    texts = [("[1]", "[0]"), ("[1]", "[1]"), ("[null]", "[0]"), ("oops", "[0]")]
    rows = [{"prompt": a + b, "response_a": a, "response_b": b, "label": "a"} for a, b in texts]
    report = card(bundle_of(a=GOOD), [*rows, rows[0] | {"label": "tie"}])
    assert (report.overall.estimate.value, report.overall.n) == (pytest.approx(2 / 3), 3)
    assert [report.counts[key] for key in ("ties", "abstentions", "errors", "labelled ties")] == [1, 1, 1, 1]


def test_results_stand_in_for_labels_and_an_edit_makes_weights_stale(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [row | {"label": None} for row in pairs(60)])
    (tmp_path / "teacher.py").write_text(GOOD)
    write_folder(BUNDLE, tmp_path / "judge")
    assert "never been checked" in cli("eval", tmp_path / "judge", rows, status=2).stderr
    assert "label-model" in cli("fit", tmp_path / "judge", rows, "-o", tmp_path / "fitted").stdout
    cli("run", tmp_path / "teacher.py", rows, "-o", tmp_path / "taught.jsonl")
    assert (
        "supervised"
        in cli(
            "fit", tmp_path / "judge", rows, "-o", tmp_path / "fitted", "--labels-from", tmp_path / "taught.jsonl"
        ).stdout
    )
    assert (
        "longer wins"
        in cli("eval", rows, "--results", tmp_path / "taught.jsonl", "--labels-from", tmp_path / "taught.jsonl").stdout
    )
    (tmp_path / "fitted/programs/fair_1.py").write_text(NOISE)
    with pytest.warns(judgec.JudgecWarning, match="stale"):
        judgec.load(tmp_path / "fitted")
