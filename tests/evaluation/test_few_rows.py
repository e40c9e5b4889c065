import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judgec
from judgec.reports.html.plots import told_apart

SIDES = st.sampled_from(["a", "b", "tie"])
ROWS = st.fixed_dictionaries(
    {"mine": SIDES, "label": st.sampled_from("ab"), "annotations": st.lists(SIDES, max_size=3)}
)


def intervals(data):
    if isinstance(data, dict):
        yield from [data] if "low" in data else intervals(list(data.values()))
    elif isinstance(data, list):
        for each in data:
            yield from intervals(each)


@settings(max_examples=25)
@given(st.lists(ROWS, min_size=1, max_size=12))
def test_intervals_stay_within_what_is_possible(rows):
    rows = [
        row | {"prompt": f"q{n}", "response_a": "x" * (n % 3 + 1), "response_b": "yy"} for n, row in enumerate(rows)
    ]
    found = list(intervals(judgec.evaluate(rows=rows, column="mine").to_dict()))
    assert found and all(-1 <= each["low"] <= each["high"] <= 1 for each in found if each["low"] is not None)


def test_a_gates_change_stays_within_what_is_possible():
    def results(*scores):
        return [{"id": n, "status": "ok", "score": score} for n, score in enumerate(scores)]

    checks = {each.name: each.detail for each in judgec.gate(results(1, 0), baseline=results(0, 0)).report.checks}
    assert "(-1.000 to +1.000)" in checks["regression"]


@pytest.mark.parametrize("ending", ["", "-instruct-quantised-and-merged-for-serving"])
def test_systems_with_a_long_shared_prefix_are_told_apart(ending):
    names = [f"research-team/support-assistant-step-{step}{ending}" for step in (100, 1000, 200)]
    short = {told_apart(name, names) for name in names}
    assert len(short) == 3 and max(map(len, short)) <= 24


def test_a_negative_correlation_can_be_told_from_none():
    rows = [{"prompt": f"q{n}", "response": "x", "mine": n / 40, "rating": 40 - n + n % 3} for n in range(40)]
    report = judgec.evaluate(rows=rows, column="mine")
    assert report.card.overall.estimate.high < -0.5 and "inverted" in str(report)


@pytest.mark.parametrize(("top", "is_warned"), [(0.4, True), (0.9, False)])
def test_good_scores_with_one_verdict_for_all_are_pointed_out(top, is_warned):
    rows = [{"prompt": f"q{n}", "response": "x", "mine": top if n % 2 else 0.1, "passed": n % 2 == 1} for n in range(8)]
    assert ('"fail" on every row' in str(judgec.evaluate(rows=rows, column="mine"))) == is_warned
