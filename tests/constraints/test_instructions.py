"""Reading a prompt's instructions by their slots, and the judge that is built on it."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judgec
from judgec.kit.constraints import read_instructions

READ = Path(__file__).parents[2] / "benchmarks/paraphrases/read.jsonl"
WORDS = """no not never each every the a two one 3 at most least words word sentences line bullets list comma emoji
    title "go" "stop" start end with in of and or , . : ? uppercase French json keys letter e bold first last times
    only yes numbered question [placeholder] <<t>> {{x}} square brackets answer say be paragraph
    per than more separate""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def judge():
    with judgec.load("instructions") as loaded:
        yield loaded


def test_the_paraphrases_that_it_was_developed_on(judge):
    rows = [json.loads(line) for line in READ.read_text("utf-8").splitlines()]
    assert [row for row, (_, result) in zip(rows, judge.run(rows), strict=True) if result.passed != row["passed"]] == []


@pytest.mark.parametrize(
    "prompt",
    [
        "My essay has 500 words. How can I improve it?",
        "Why do people write in all caps?",
        "Give me 5 words that rhyme with cat.",
        "Write a function that returns JSON.",
        'Name an animal that starts with "z".',
        'Describe the plot of "Dune" and say why it matters.',
        "Write a story with three characters and a table.",
        "Write a story about a man who can't stand commas.",
        "Feel free to use emoji.",
        "KeyError: name 'total' is not defined",
        "# check the keyword list",
        "| Title | ALL CAPS | 12px |",
        'For example, good options might include "red" and "has wings".',
        'The waiter says "We are closed."',
        'My opening line is "Good evening."',
        "Do you speak Dutch?",
        "Draft a memo from the attached JSON data.",
        "Write a service that stores a JSON object.",
        'Find a proverb on "patience" that I can use to start a talk.',
        "Make two lists containing fruit and nuts.",
        "Do not browse when answering questions about tax.",
    ],
)
def test_a_topic_is_no_instruction(prompt):
    assert read_instructions(prompt) == ((), ())


@pytest.mark.parametrize(
    "rest",
    [
        "Make it an acrostic.",
        "If you know, reply in one word.",
        "Each line must start with a verb.",
        "Add some one-word tags.",
        "Names must be left in English.",
        "Write a one paragraph tale, then give its moral.",
    ],
)
def test_what_cannot_be_read_is_never_passed(judge, rest):
    met, missed = (judge.score(text, prompt=f"Describe rain with no commas. {rest}") for text in ("Wet.", "Wet, cold."))
    assert (met.passed, met.unscored, missed.passed) == (None, ("other_constraints",), False)


def test_one_missed_constraint_fails(judge):
    result = judge.score("wet, cold", prompt="Describe rain in lowercase. No commas. Stay under 5 words.")
    assert (round(result.score, 2), result.passed) == (0.67, False)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_any_prompt_can_be_read_and_checked(words):
    for constraint in read_instructions(" ".join(words)).constraints:
        assert constraint.describe()
        constraint.check("- One line.\n- Two, lines")
