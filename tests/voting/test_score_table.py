import numpy as np
import pytest

from judgec.voting.weights import ScoreTable


@pytest.mark.parametrize("rows", [20, 2000])
def test_sums_are_the_same_whether_kinds_are_small_or_large(rows):
    random = np.random.default_rng(0)
    table = ScoreTable(np.where(random.random((rows, 3)) < 0.3, np.nan, random.random((rows, 3))))
    kinds = np.repeat(np.eye(len(table.sizes)), table.sizes, axis=0)
    parts, pull = random.random((len(table.sizes), 3)), random.random(rows)
    assert table.by_row(parts) == pytest.approx((table.values * (kinds @ parts)).sum(axis=1))
    assert table.by_kind(pull) == pytest.approx(kinds.T @ (table.values * pull[:, None]))
