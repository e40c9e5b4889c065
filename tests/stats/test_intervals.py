import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.stats.agreement import auc_of, kendall, mean_of, spearman, spearman_of
from judgec.stats.basics import Estimate
from judgec.stats.ppi import powered_mean
from judgec.stats.resampling import as_rate, t_quantile, weighted_interval


def simulated(flipped, copies=1, trials=600):
    """People's rate is 0.6. The judge turns a share of their verdicts into wins. 40 of 800 prompts have labels."""
    random = np.random.default_rng(0)
    for _ in range(trials):
        truth = (random.random(800) < 0.6) * 1.0
        judge = np.where(random.random(800) < flipped, 1.0, truth)
        columns = (judge, np.where(np.arange(800) < 40, truth, np.nan), np.arange(800))
        yield powered_mean(*(np.repeat(column, copies) for column in columns), is_rate=True)


@pytest.mark.parametrize(("flipped", "copies"), [(0.1, 1), (0.5, 1), (1.0, 1), (0.3, 5)])
def test_corrected_intervals_cover_however_biased_the_judge(flipped, copies):
    covered = np.mean([each.estimate.low <= 0.6 <= each.estimate.high for each in simulated(flipped, copies)])
    assert 0.92 <= covered <= 0.995


def test_a_good_judge_narrows_the_interval_and_a_constant_one_is_ignored():
    widths = np.array([[one.high - one.low for one in each[:2]] for each in simulated(0.1, trials=100)]).mean(axis=0)
    assert widths[0] < 0.7 * widths[1]
    assert all(each.reliance == 0 and each.estimate == each.labels_alone for each in simulated(1.0, trials=5))


def test_a_few_labels_correct_nothing():
    labels = np.where(np.arange(100) < 7, 1.0, np.nan)
    assert powered_mean(np.ones(100), labels, np.arange(100), is_rate=True) is None


def test_copies_of_a_prompt_do_not_narrow_an_interval():
    values, prompts = np.random.default_rng(0).random(30), np.arange(30)
    copied = weighted_interval(mean_of(np.repeat(values, 10)), np.repeat(prompts, 10))
    assert copied == pytest.approx(weighted_interval(mean_of(values), prompts))


def test_an_interval_holds_its_estimate_even_when_resampling_only_lowers_it():
    estimate = weighted_interval(lambda weights: np.count_nonzero(weights) / 50, np.arange(50))
    assert estimate.low < estimate.value == 1 < estimate.high


def test_a_clean_sweep_is_not_certainty():
    assert as_rate(Estimate(1.0, 1.0, 1.0), 10) == pytest.approx((1, 0.6915, 1), abs=1e-4)


@pytest.mark.parametrize(("freedom", "tabled"), [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)])
def test_t_quantiles_match_the_tables(freedom, tabled):
    assert t_quantile(freedom) == pytest.approx(tabled, abs=0.002)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 1), st.integers(1, 3)), max_size=20))
def test_a_weight_is_the_same_as_repeating_the_row(rows):
    scores, passed, weights = np.array([(0, 0, 1), (4, 1, 1), (2, 1, 1), *rows], dtype=float).T
    many, many_passed = (np.repeat(each, weights.astype(int)) for each in (scores, passed))
    assert spearman_of(scores, passed)(weights) == pytest.approx(spearman(many, many_passed))
    by_couples = np.mean(0.5 + 0.5 * np.sign(many[many_passed == 1][:, None] - many[many_passed == 0]))
    assert auc_of(scores, passed)(weights) == pytest.approx(by_couples)


def test_a_judge_gains_nothing_by_tying_systems():
    people = np.array([1.0, 2, 3, 4])
    assert kendall(np.array([1.0, 2, 4, 3]), people) == pytest.approx(2 / 3)
    assert kendall(np.array([0.0, 1, 1, 1]), people) == 0.5
    assert kendall(np.ones(4), people) == 0
