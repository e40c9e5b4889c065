import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.kit import Case, Text
from judgec.kit.ornaments import without_references


@given(st.lists(st.sampled_from(["rivers", "flow", "north", "the", "Nile."]), max_size=12))
def test_the_text_of_a_gist_is_analysed_as_any_other(words):
    given_text = Case("Where does it flow?", " ".join(words)).gist.text
    fresh = Text(str(given_text))
    for name in ("words", "word_count", "vocabulary", "repetition"):
        assert getattr(given_text, name) == getattr(fresh, name)


@pytest.mark.parametrize(
    "reference", ["www.example.org", "https://example.org", "(Lee, n.d.)", "[2]", "Lee, Ann. Rivers. Reed, 2019"]
)
def test_each_form_of_reference_is_cut_when_it_is_the_only_one(reference):
    assert without_references(f"It flows north {reference}.").rstrip(" .") == "It flows north"
