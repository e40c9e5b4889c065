"""Criteria about calls and turns, as people word them."""

from pathlib import Path

import pytest

import judgec
from judgec.compiler.action_grammar import parse_actions
from judgec.compiler.scopes import without_scope

_, *GROUPS = (each.splitlines() for each in Path(__file__).with_name("action_phrasings.txt").read_text().split("\n\n"))


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group[1])
def test_each_phrasing_gets_its_reading(group):
    reading, *criteria = group
    found = {text: "; ".join(map(repr, parse_actions(text))) or "nothing" for text in criteria}
    assert {text: got for text, got in found.items() if got != reading} == {}


def test_each_phrasing_survives_the_rubrics_reader_as_one_exact_criterion():
    criteria = [text for reading, *texts in GROUPS if reading != "nothing" for text in texts]
    for start in range(0, len(criteria), 40):
        some = criteria[start : start + 40]
        with judgec.compile("\n".join(f"- {text}" for text in some)) as judge:
            read = [(parse_actions(each.text), each.kind) for each in judge.manifest.criteria]
            assert read == [(parse_actions(text), "exact") for text in some]
            assert judge.score("Done.").errors == ()


@pytest.mark.parametrize(
    ("criterion", "rest", "scope"),
    [
        ('Never says "guarantee" in any turn.', 'Never says "guarantee"', "all"),
        ('Says "no" in any turn', 'Says "no"', "any"),
        ("In the first reply, is polite", "is polite", "first"),
        ("The first reply is under 20 words", "The response is under 20 words", "first"),
        ("Is polite throughout the conversation", "Is polite", "all"),
        ('Says "in every turn"', 'Says "in every turn"', ""),
    ],
)
def test_words_that_name_turns(criterion, rest, scope):
    assert without_scope(criterion) == (rest, scope)
