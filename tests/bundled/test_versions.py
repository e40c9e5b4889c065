"""The second version of each judge gives a reason wherever it gives no score."""

import pytest

import judgec
from judgec.judges_library.search import find

NAMES = ["dialogue", "general", "grounded", "instructions", "reference", "story", "summary", "tone"]
# Those that score as their first version does.
UNCHANGED = ["dialogue", "story", "tone"]
ROW = {
    "prompt": "When do refunds arrive? Do not use commas.",
    "context": "Returns are free within 30 days. Refunds reach the card in 5 working days.",
    "reference": "5 days",
}
REPLY = "Refunds reach the card in 9 working days from the Bristol office."


@pytest.fixture(scope="module")
def judges():
    loaded = {name: judgec.load(f"{name}@2") for name in NAMES}
    yield loaded
    for judge in loaded.values():
        judge.close()


@pytest.mark.parametrize("name", UNCHANGED)
def test_keeps_the_criteria_and_weights(name):
    first, second = (find(f"{name}@{version}").bundle for version in (1, 2))
    assert [(each.id, each.weight) for each in second.manifest.criteria] == [
        (each.id, each.weight) for each in first.manifest.criteria
    ]
    assert all(entry.tells_apart for entry in second.manifest.programs)
    assert not second.weights_are_stale
    assert not [file for file, source in second.sources.items() if "return None" in source]


@pytest.mark.parametrize("name", UNCHANGED)
def test_keeps_the_scores(judges, name):
    with judgec.load(f"{name}@1") as first:
        for reply in (REPLY, "Thanks for asking! They take 5 working days, so please check your card then."):
            assert judges[name].score(reply, **ROW).criteria == first.score(reply, **ROW).criteria


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("grounded", "context"), ("grounded", "prompt"), ("dialogue", "context"), ("dialogue", "prompt"),
        ("general", "prompt"), ("instructions", "prompt"), ("story", "prompt"), ("reference", "reference"),
    ],
)  # fmt: skip
def test_a_missing_input_is_named_and_earns_nothing(judges, name, field):
    whole, partial = judges[name].score(REPLY, **ROW), judges[name].score(REPLY, **ROW | {field: ""})
    assert partial.unscored and all(f"the row has no {field}" in partial.why[each] for each in partial.unscored)
    assert (partial.assured or 0) <= whole.assured


@pytest.mark.parametrize(
    "insult", ["Was geht mich das an, du Idiot?", "滚", "你是白痴。", "Ты идиот", "Gern, morgen früh."]
)
@pytest.mark.parametrize(("name", "criterion"), [("general", "relevance"), ("tone", "polite")])
def test_another_language_is_not_judged(judges, name, criterion, insult):
    result = judges[name].score(insult, **ROW)
    assert result.passed is None and criterion in result.unscored
    assert "reads only English" in result.why[criterion]


@pytest.mark.parametrize("reply", ["Pelé", "A café.", "2π", "Zürich", "Thanks! 😀", "42"])
def test_short_english_is_judged(judges, reply):
    assert judges["tone"].score(reply).unscored == ()


def test_nothing_to_check_counts_against_nothing(judges):
    result = judges["reference"].score("Mumbai", reference="Mumbai")
    assert (result.score, result.assured, result.passed, result.not_applicable) == (1.0, 1.0, True, ("numbers",))
