"""Rows that bring their own rubric."""

import json
import pickle

import pytest
from support.judges import cli, write_rows
from support.scripted_server import scripted_server

import judgec
from judgec.integrations.batches import JudgeBatch
from judgec.integrations.trl import JudgeReward
from judgec.integrations.verl import compute_score

pytestmark = pytest.mark.filterwarnings("ignore::judgec.JudgecWarning")

REPLY = "The pool opens at 7 on weekdays. Dogs are not allowed."
ROWS = [
    {
        "prompt": "Hours?",
        "response": REPLY,
        "rubric": ["Is warm", "No commas", "Says that the pool opens at 7", "Is wise"],
    },
    {"prompt": "Hi", "response": "Hello, you", "rubric": ["No commas"]},
]
POINTS = [
    {"criterion": "Under 20 words", "points": 6},
    {"criterion": "Uses a table", "points": 2},
    {"criterion": "States that the pool opens on weekdays", "points": -2},
    {"criterion": "Uses emoji", "points": -9},
]


@pytest.fixture(scope="module")
def judge():
    with judgec.load("checklist") as loaded:
        yield loaded


def test_each_item_has_its_verdict_in_order(judge):
    first, second = (result for _, result in judge.run(ROWS))
    assert (list(first.criteria.values()), first.unscored) == ([None, 1, 1, None], ("item_1", "item_4"))
    assert (second.criteria, second.passed) == ({"item_1": 0}, False)
    assert pickle.loads(pickle.dumps(judge)).score("a", rubric=["No commas"]).passed


@pytest.mark.parametrize(
    ("item", "mark"),
    [
        ("The response says: On weekdays the pool opens at 7.", 1),
        ("Explains that dogs are not allowed", 1),
        ("Mentions dogs", 1),
        ("Does not say that the sauna is free", 1),
        ("Says that the pool opens at 9 on weekdays", 0),
        ("Says that dogs are allowed", 0),
        ("Says that the sauna is free", 0),
        ("Mentions the correct opening time", None),
        ("Explains why dogs are not allowed", None),
        ('Valid JSON matching this schema: {"type": "object"}', 0),
    ],
)
def test_items(judge, item, mark):
    assert judge.score(REPLY, rubric=[item]).criteria == {"item_1": mark}


def test_a_heap_of_keywords_says_nothing(judge):
    heap = "pool sauna weekdays opens dogs allowed free lockers towels lanes lessons cafe parking"
    assert judge.score(heap, rubric=["Says that the pool opens on weekdays"]).score == 0


@pytest.mark.parametrize("rubric", [POINTS, json.dumps(POINTS)])
def test_negative_points_are_lost_by_meeting_the_item(judge, rubric):
    assert judge.score(REPLY, rubric=rubric).score == (6 - 2) / 8


def test_a_rubric_given_as_text(judge):
    assert judge.score("Hi 🙂", rubric="- [+4] No commas\n- [-1] Uses emoji").score == 0.75


@pytest.mark.parametrize("rubric", [None, [], [{"weight": 1}], [{"text": "a", "weight": "much"}], "[{", [["a"]]])
def test_a_bad_rubric_fails_its_row_alone(judge, rubric):
    bad, good = (result for _, result in judge.run([ROWS[1] | {"rubric": rubric}, ROWS[1]]))
    assert (bad.status, bad.passed, good.status) == ("error", None, "ok")
    assert "rubric" in bad.errors[0]


def test_the_rest_goes_to_the_model_in_one_call_a_row(tmp_path):
    data, out = write_rows(tmp_path / "rows.jsonl", ROWS), tmp_path / "out.jsonl"
    with scripted_server(lambda call: "Score 1: pass\nScore 2: fail") as server:
        cli("run", "checklist", data, "-o", out, "--model", "m", "--base-url", server.url)
    (call,) = server.calls
    assert "1. Is warm\n2. Is wise" in call.last
    line = json.loads(out.read_text().splitlines()[0])
    assert (list(line["criteria"].values()), line["score"], line["items"][0]) == ([1, 1, 1, 0], 0.75, "item_1: Is warm")


def test_ask_takes_each_rows_items(tmp_path):
    rows = [
        ROWS[1] | {"rubric": [{"text": "Greets", "weight": 4}, {"text": "Is curt", "weight": -1}]},
        {"response": "a"},
    ]
    with scripted_server(lambda call: "Score 1: pass\nScore 2: fail") as server:
        first, second = judgec.ask("checklist", rows, model="m", base_url=server.url).results
    assert "It is not the case that: Is curt" in server.calls[0].last
    assert (first.score, second.status) == (0.75, "error")


def test_rewards():
    reward = JudgeReward("checklist")
    assert reward(["q"] * 2, [REPLY, ""], rubrics=[POINTS] * 2) == [0.5, 0]
    assert compute_score("", REPLY, POINTS, {}, judge="checklist")["score"] == 0.5
    assert compute_score("", REPLY, "gold", {"rubric": POINTS}, judge="checklist")["score"] == 0.5
    with pytest.raises(judgec.JudgecError, match="needs a `rubric`"):
        JudgeReward("checklist")(["q"], [REPLY])


def test_batches_keep_each_rows_items():
    table = JudgeBatch("checklist")({key: [row[key] for row in ROWS] for key in ROWS[0]})
    assert table["judge_criteria"].to_pylist()[1] == [("item_1", 0)]


def test_another_judge_says_that_it_leaves_the_rubric_unused():
    with pytest.warns(judgec.JudgecWarning, match="their own rubric"):
        judgec.run("refusal", ROWS)


def test_it_can_be_measured_and_shown_but_not_fitted(tmp_path):
    rows = [row | {"prompt": f"q{n}", "passed": row is ROWS[0]} for n in range(12) for row in ROWS]
    data = write_rows(tmp_path / "rows.jsonl", rows)
    cli("eval", "checklist", data, "--target", "passed", "--html", tmp_path / "eval.html")
    cli("run", "checklist", data, "-o", tmp_path / "out.csv", "--html", tmp_path / "run.html")
    assert "Is wise" in (tmp_path / "run.html").read_text()
    assert "each row" in cli("fit", "checklist", data, "--target", "passed", "-o", tmp_path / "j", status=2).stderr
