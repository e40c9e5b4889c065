import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.stats.basics import sigmoid
from judgec.stats.ratings import Battles, Games, islands, win_rates


def battles_of(systems, first, second, gaps=None):
    first, second = np.array(first), np.array(second)
    return Battles(systems, first, second, np.arange(len(first)), np.zeros(len(first)) if gaps is None else gaps)


def once(won):
    return Games(np.ones(len(won)), np.array(won, dtype=float))


def test_known_ratings_are_recovered():
    random, true = np.random.default_rng(0), np.array([1200, 1050, 950, 800])
    first = random.integers(4, size=40_000)
    second = (first + random.integers(1, 4, size=40_000)) % 4
    won = random.random(40_000) < 1 / (1 + 10 ** ((true[second] - true[first]) / 400))
    assert battles_of(4, first, second).ratings(once(won)) == pytest.approx(true, abs=8)


def test_ties_count_half_and_are_not_losses():
    # Against system 0: two wins and eight ties, and then four wins and six losses.
    battles = battles_of(3, [1] * 10 + [2] * 10, [0] * 20)
    games = once([1] * 2 + [0.5] * 8 + [1] * 4 + [0] * 6)
    assert win_rates(*battles.head_to_head(games)).tolist() == [0.5, 0.6, 0.4]
    assert np.argsort(-battles.ratings(games)).tolist() == [1, 0, 2]


def test_an_unbeaten_system_has_a_finite_rating():
    best, worst = battles_of(2, [0] * 5000, [1] * 5000).ratings(once([1] * 5000))
    assert 1400 < best < 3000 and best + worst == pytest.approx(2000)


def test_length_control_takes_away_a_lead_that_is_only_length():
    random = np.random.default_rng(0)
    gaps = random.normal(300, 400, 20_000)
    games = once(random.random(20_000) < sigmoid(2 * np.tanh(gaps / 500)))
    battles = battles_of(2, [0] * 20_000, [1] * 20_000, gaps)
    assert games.won.mean() > 0.65
    assert battles.chances_at_equal_length(games)[0, 1] == pytest.approx(0.5, abs=0.02)


@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(1, 3), st.sampled_from([0, 0.5, 1]), st.integers(-99, 99)), min_size=1
    )
)
def test_which_system_stands_first_changes_nothing(rows):
    first, step, won, gaps = (np.array(column) for column in zip(*rows, strict=True))
    second = (first + step) % 4
    one, other = battles_of(4, first, second, gaps * 1.0), battles_of(4, second, first, gaps * -1.0)
    assert one.ratings(once(won)) == pytest.approx(other.ratings(once(1 - won)), abs=1e-3)
    chances = other.chances_at_equal_length(once(1 - won))
    assert one.chances_at_equal_length(once(won)) == pytest.approx(chances, abs=1e-5)


def test_systems_that_never_meet_are_islands():
    played, _ = battles_of(6, [0, 1, 2, 4], [1, 2, 3, 5]).head_to_head(once([1] * 4))
    assert islands(played) == [[0, 1, 2, 3], [4, 5]]
