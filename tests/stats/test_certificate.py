import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.stats.betting import Claims
from judgec.stats.certificate import Certifier, rows_asked

ROWS, SEEDS, RISK = 200, 100, 0.1


def judge_of(kind, random):
    """Its doubts, and whether it agrees with the teacher."""
    doubts = random.beta(0.4, 2.5, ROWS) / 2
    if kind == "barely short":
        return np.full(ROWS, 0.01), np.arange(ROWS) >= 0.16 * ROWS
    wrong = {"honest": doubts, "useless": 0.5, "inverted": 1 - doubts, "surest when wrong": 0.5 * (doubts < 0.02)}[kind]
    return doubts, random.random(ROWS) >= wrong


@pytest.mark.parametrize("kind", ["honest", "useless", "inverted", "surest when wrong", "barely short"])
def test_the_promise_holds_whatever_the_judge(kind):
    doubts, agrees = judge_of(kind, np.random.default_rng(0))
    asked = [
        rows_asked(doubts, np.random.default_rng(1).random((ROWS, 3)), agrees, 0.9, RISK, seed) for seed in range(SEEDS)
    ]
    assert np.mean([np.mean(agrees | each) < 0.9 for each in asked]) <= RISK
    assert kind != "honest" or np.mean(asked) < 0.4


@given(
    st.lists(st.tuples(st.floats(0, 1) | st.just(np.nan), st.booleans()), min_size=1, max_size=30), st.floats(0.5, 0.99)
)
def test_no_row_is_asked_about_twice_and_each_without_a_verdict_once(rows, agreement):
    doubts, agrees = map(np.array, zip(*rows, strict=True))
    certifier, asked = Certifier(doubts, np.zeros((len(rows), 1)), agreement, RISK, 0), []
    while wanted := (batch := certifier.next_batch()).picked + batch.drawn:
        certifier.record(batch, agrees[wanted].tolist())
        asked += wanted
    assert certifier.is_certified and len(asked) == len(set(asked))
    assert set(np.flatnonzero(np.isnan(doubts))) <= set(asked)


@pytest.mark.parametrize("mistakes", [15, 40])
def test_a_true_claim_is_refuted_no_more_often_than_the_risk_however_long_one_draws(mistakes):
    refuted, trials = 0, 300
    for seed in range(trials):
        claims, found = Claims(100, 10, RISK), 0
        for drawn, row in enumerate(np.random.default_rng(seed).permutation(100)[:50]):
            claims.bet(found, 100 - drawn, 25 - drawn % 25, drawn, is_wrong=row < mistakes)
            found += row < mistakes
        refuted += claims.are_refuted(mistakes, mistakes)
    assert 0 < refuted / trials <= RISK + 2 * (RISK * (1 - RISK) / trials) ** 0.5
