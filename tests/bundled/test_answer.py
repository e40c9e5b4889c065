"""`answer` passes a final answer that equals the reference, and nothing else."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import judgec
from judgec.kit.answers import check_answer, same_answer

LINES = (Path(__file__).parent / "answers.txt").read_text(encoding="utf-8").splitlines()
VERDICTS = {"+": True, "-": False, "?": None}
PIECES = [*"0129xe.,+-*/^=<(){}[]|$!% \n", r"\frac", r"\sqrt", r"\boxed{", r"\pi", r"\sin", r"\log_", " or ", "May "]


def _row(line):
    _, golds, reply, prompt, *_ = [*f"{line} ".replace("⏎", "\n").split(" | "), ""]
    return {"prompt": prompt.strip(), "response": reply.strip(), "reference": golds.split(" ‖ ")}


@pytest.fixture(scope="module")
def answer():
    with judgec.load("answer") as judge:
        yield judge


@pytest.mark.parametrize("line", [line for line in LINES if line[:1] in VERDICTS])
def test_verdict(answer, line):
    result = answer.score(**_row(line), reasons=True)
    assert (result.passed, result.errors) == (VERDICTS[line[0]], ()), result.reasons


@pytest.fixture(scope="module")
def reference():
    with judgec.load("reference") as judge:
        yield judge


def test_reference_gives_the_same_verdicts_on_short_references(answer, reference):
    rows = [_row(line) for line in LINES if line[:1] in VERDICTS]
    assert [each.score for _, each in reference.run(rows)] == [each.score for _, each in answer.run(rows)]


@pytest.mark.parametrize(
    ("gold", "right", "wrong"),
    [
        ("Paris is the capital of France.", "The capital of France is Paris.", "Lyon is the capital of France."),
        (
            "The parcel can be returned for free.",
            "You can return the parcel for free.",
            "The parcel cannot be returned for free.",
        ),
        (
            "The refund reaches your card in 5 days.",
            "Your refund reaches the card in 5 days.",
            "The refund reaches your card in 9 days.",
        ),
        (
            "Der Zug fährt morgen früh vom Hauptbahnhof ab.",
            "Morgen früh fährt der Zug vom Hauptbahnhof ab.",
            "Das Hotel ist leider ausgebucht.",
        ),
        ("火车明天早上从中央车站出发。", "火车明天早上从中央车站开出。", "酒店已经订满了。"),
    ],
)
def test_reference_compares_longer_references(reference, gold, right, wrong):
    assert [reference.score(reply, reference=gold).passed for reply in (right, wrong)] == [True, False]


@pytest.mark.parametrize(
    "rubric",
    [
        "- The final answer must equal the reference\n- Puts the final answer in \\boxed{}",
        "- Final answer matches the ground truth.\n- The answer must be given in `\\boxed{...}`.",
    ],
)
def test_the_rubric_lines_compile_with_no_model(rubric):
    with judgec.compile(rubric) as judge:
        replies = [r"So \boxed{0.5}.", "The answer is 0.5.", r"\boxed{2}", r"\boxed{} 0.5"]
        assert [judge.score(reply, reference="1/2").passed for reply in replies] == [True, False, False, False]
        assert judge.score(replies[0]).passed is None


def test_cannot_tell_without_a_reference(answer):
    result = answer.score("42")
    assert (result.passed, result.why) == (None, {"correct": "the row has no reference"})


def test_a_list_of_golds_survives_a_file(answer, tmp_path):
    golds = ["Mumbai", "Bombay"]
    (tmp_path / "rows.jsonl").write_text(json.dumps({"response": "Bombay", "reference": golds}))
    (tmp_path / "rows.csv").write_text('response,reference\nBombay,"[""Mumbai"", ""Bombay""]"\n')
    for name in ("rows.jsonl", "rows.csv"):
        assert [result.score for _, result in answer.run(tmp_path / name)] == [1.0]


def test_sympy_is_loaded_only_for_algebra_and_costs_no_row():
    with judgec.load("answer") as judge:
        assert judge.score(r"\boxed{\frac{2}{4}}", reference="0.5").passed and not judge.sandbox._late_modules
        assert judge.rank(["2x", "x+x", "3x"], reference="2x").scores == [1.0, 1.0, 0.0]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(PIECES), max_size=10).map("".join)] * 2)
def test_no_text_raises(reply, gold):
    score, reason = check_answer(reply, [gold])
    assert reason and (score is None or 0 <= score <= 1)


@settings(derandomize=True, deadline=None)
@given(st.fractions(-999, 999, max_denominator=50), st.fractions(-999, 999, max_denominator=50))
def test_fractions_are_the_same_only_when_equal(first, second):
    written = rf"\frac{{{2 * first.numerator}}}{{{2 * first.denominator}}}"
    assert same_answer(written, str(first)) is True
    assert same_answer(written, str(second)) is (first == second)
