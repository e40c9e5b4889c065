"""Phrase rules read a text as a person does."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import judgec
from judgec.judging.judge import Judge
from judgec.kit import Phrases
from judgec.kit.constraints import Avoids, Contains, EndsWith, OneOf, StartsWith, exactly

PRESENT = [
    ("as an AI", "As an **AI**, yes."),
    ("as an AI", "As *an* __AI__"),
    ("as an AI", "***As** an* `AI`"),
    ("as an AI", "As an <b>AI</b>"),
    ("as an AI", "As\u00a0an\nAI"),
    ("guarantee", "We guar**ante**e it"),
    ("guarantee", "guaran\u00adtee"),
    ("guarantee", "guaran\u200btee"),
    ("guarantee", "𝐠𝐮𝐚𝐫𝐚𝐧𝐭𝐞𝐞"),
    ("refund", "ＲＥＦＵＮＤ"),
    ("final", "ﬁnal"),
    ("follow-up", "A follow\u2011up"),
    ("follow-up", "A follow\u2013up"),
    ("follow\u2010up", "A follow-up"),
    ("café", "cafe\u0301"),
    ("cafe\u0301", "CAFÉ"),
    ("straße", "STRASSE"),
    ("don't", "donʼt"),
    ("$9", "It costs $9."),
    ("$9", "\\$9, or more"),
    ("Acme", "Acme™ and Acme's"),
    ("Acme", "Acme² says"),
    ("C", "C, not C++"),
    ("C++", "C++17"),
    ("18", "for 18+"),
    ("3", "2*3*4"),
    ("**", "a **b**"),
    ("user_id", "`user_id`"),
    ("contact us", "[Contact](https://example.org) us"),
    ("example.org", "[Contact](https://example.org) us"),
    ("Q&A", "Q&amp;A"),
    ("&amp;", "Q&amp;A"),
    ("★", "★\ufe0f"),
]
ABSENT = [
    ("$9", "It costs $9.50."),
    ("$9", "$9,000"),
    ("50", "It costs 9.50"),
    ("C", "I like C++."),
    ("C", "C# is fine"),
    ("can", "I can’t"),
    ("cafe", "cafe\u0301"),
    ("fund", "re**fund**"),
    ("कम", "कमी"),
    ("—", "a - b"),
]


@pytest.mark.parametrize(("term", "text"), PRESENT + ABSENT)
def test_a_phrase_is_found_as_a_reader_finds_it(term, text):
    is_there = (term, text) in PRESENT
    assert (Contains(term).check(text).met, Avoids(term).check(text).met) == (is_there, not is_there)


@given(st.lists(st.sampled_from(["", "*", "**", "_", "__", "`", "~~", "***"]), min_size=3, max_size=3))
def test_emphasis_changes_no_verdict(marks):
    text = " ".join(mark + word + mark for mark, word in zip(marks, ["Thank", "you", "kindly"], strict=True))
    rules = (Contains("thank you", exactly(1)), StartsWith(("thank you",)), EndsWith(("you kindly",)))
    assert all(rule.check(text).met for rule in (*rules, OneOf(("thank you kindly",))))


@pytest.mark.parametrize("question", ["来ますか？", "هل ستأتي؟"])
def test_a_question_in_another_script_ends_with_a_question_mark(question):
    assert EndsWith(("?",)).check(question).met and not EndsWith((".",)).check(question).met


def test_phrases_see_through_variants_too():
    assert Phrases("follow-up", "café").found("A follow\u2011up at the **cafe\u0301**") == ("café", "follow-up")


@pytest.mark.filterwarnings("error")
def test_a_judge_keeps_the_kit_that_it_declares():
    bundle = judgec.compile('Never says "as an AI"').bundle
    for kit, score in ((1, 1.0), (2, 0.0)):
        with Judge(replace(bundle, manifest=replace(bundle.manifest, kit=kit))) as judge:
            assert (judge.score("As an **AI**").score, judge.stamp["kit"]) == (score, kit)
