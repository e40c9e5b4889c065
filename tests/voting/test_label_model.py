import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from judgec.voting.label_model import LabelModel

ACCURACIES = np.array([0.9, 0.8, 0.7, 0.65, 0.6, 0.55])
VOTES = arrays(float, st.tuples(st.integers(1, 30), st.integers(1, 12)), elements=st.sampled_from([-1.0, 0.0, 1.0]))


def simulate(accuracies, coverage=1.0, count=8000):
    random = np.random.default_rng(0)
    truth = random.choice([-1.0, 1.0], count)
    is_right = random.random((count, len(accuracies))) < accuracies
    return truth, np.where(is_right, 1, -1) * truth[:, None] * (random.random(is_right.shape) < coverage)


def accuracy(margins, truth):
    return np.mean(0.5 + 0.5 * np.sign(margins) * truth)


@pytest.mark.parametrize(("coverage", "tolerance"), [(1.0, 0.02), (0.3, 0.06)])
def test_known_accuracies_are_recovered(coverage, tolerance):
    truth, votes = simulate(ACCURACIES, coverage, count=30_000)
    reliability = LabelModel().reliability(votes)
    assert reliability.accuracy == pytest.approx(ACCURACIES, abs=tolerance)
    assert accuracy(votes @ reliability.weight, truth) > accuracy(votes.sum(axis=1), truth)


@given(VOTES, st.integers(0, 11))
def test_ten_copies_of_one_program_add_nothing(votes, which):
    copied = np.hstack([votes, *[votes[:, [which % votes.shape[1]]]] * 10])
    model = LabelModel()
    assert copied @ model.vote_weights(copied) == pytest.approx(votes @ model.vote_weights(votes), abs=1e-9)


def test_noisy_copies_of_a_weak_program_do_not_take_over():
    truth, votes = simulate(ACCURACIES)
    flips = np.where(np.random.default_rng(1).random((len(votes), 10)) < 0.02, -1, 1)
    crowded = np.hstack([votes, votes[:, [-1]] * flips])
    assert accuracy(crowded.sum(axis=1), truth) < 0.6
    assert accuracy(crowded @ LabelModel().vote_weights(crowded), truth) > 0.88


@given(VOTES)
def test_a_unanimous_vote_is_never_overturned(votes):
    margins = votes @ LabelModel().vote_weights(votes)
    unanimous = np.abs(votes.sum(axis=1)) == np.abs(votes).sum(axis=1)
    assert (np.sign(margins) == np.sign(votes.sum(axis=1)))[unanimous].all()


@pytest.mark.parametrize("programs", [1, 2])
def test_one_or_two_programs_work(programs):
    truth, votes = simulate(ACCURACIES[:programs])
    assert accuracy(votes @ LabelModel().vote_weights(votes), truth) > 0.8
