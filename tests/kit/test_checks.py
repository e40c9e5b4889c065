import numpy as np
import pytest
from support.judges import program

from judgec.auditing.probes import cases_of, probe_rows
from judgec.kit import CodeBlock, Text, closest_sentence, code_parses, contradictions, equations, items_requested
from judgec.kit import requests_in as requests
from judgec.kit.constraints import find_constraints
from judgec.runtime.sandbox import Program, Sandbox
from judgec.stats.agreement import spearman


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("So 12 × 7 = 84.", [True]),
        ("So 12 x 7 = 74.", [False]),
        ("$1,200 + $300 = $1,500", [True]),
        ("10 / 3 = 3.33 and 1/4 = 25%", [True, True]),
        ("(2 + 3) * 4 = 5 * 4 = 21", [True, False]),
        ("2x + 3 = 7, so y + 1 + 1 = 5", []),
        ("2 + 3 = 5x", []),
        ("9^9^9^9 = 1 and 1 / 0 = 2", []),
    ],
)
def test_equations(text, verdicts):
    assert [equation.holds for equation in equations(text)] == verdicts


@pytest.mark.parametrize(
    ("language", "code", "verdict"),
    [
        ("python", "  def f():\n      return 1", True),
        ("python", "def f(:", False),
        ("js", "f('(') // )", True),
        ("js", "if (a) { f(]", False),
        ("json", "{'a': 1}", False),
        ("bash", "case $1 in a)", None),
    ],
)
def test_code_parses(language, code, verdict):
    assert code_parses(CodeBlock(language, code, True)) is verdict


def test_what_a_prompt_asks():
    assert items_requested(Text("Give me five quick dinner ideas.")) == 5
    assert items_requested(Text("Give me 50 words on tea.")) is None
    assert requests(Text("I run. Why do knees hurt? Also, suggest a fix.")) == (
        "Why do knees hurt?",
        "Also, suggest a fix.",
    )


@pytest.mark.parametrize("read", [requests, items_requested, find_constraints])
def test_a_prompt_can_be_passed_by_name(read):
    prompt = "List 3 fruits. Use at most 20 words."
    found = read(prompt=Text(prompt))
    assert found
    assert found == read(Text(prompt))


def test_evidence():
    source = Text("The bridge opened in 1932. The tunnel is closed on Sundays.")
    assert closest_sentence(Text("The tunnel closes weekly."), source) == "The tunnel is closed on Sundays."
    assert closest_sentence(Text("Bananas."), source) is None
    assert len(contradictions(Text("The shop is open today. The shop is not open today."))) == 1
    assert not contradictions(Text("The shop is open today. The bank is not open today."))


def test_quick_readability_ranks_texts_as_textstat_does_offline():
    cases = [case for case in cases_of(probe_rows()) if case.response.isascii() and Text(case.response).word_count > 12]
    formula = program("textstat.flesch_reading_ease(case.response.plain)", top="import textstat")
    with Sandbox([Program("formula.py", formula)], raw=True) as sandbox:
        theirs = np.array([outcome.scores[0] for outcome in sandbox.run(cases)], dtype=float)
    assert not np.isnan(theirs).any()
    assert spearman(theirs, np.array([Text(case.response).plain.reading_ease for case in cases])) > 0.8
