from hypothesis import given
from hypothesis import strategies as st

from judgec.judging.combine import _rounded

NEAR_A_HALF = st.builds(lambda step, off: (step + 0.5 + off) / 1e9, st.integers(0, 10**9 - 1), st.floats(-0.01, 0.01))


@given(st.floats(0, 1) | NEAR_A_HALF)
def test_a_score_is_rounded_as_python_would(score):
    assert _rounded(score) == round(score, 9)
