import csv
import json
import random

import pytest
from support.judges import cli, program, write_rows

LEVELS = {"good": 8, "twin": 8, "poor": 2}


@pytest.fixture
def judge(tmp_path):
    """Scores a response by the number that it is, and abstains on any other."""
    path = tmp_path / "judge.py"
    path.write_text(program("int(case.response) / 20 if case.response.isdigit() else None"))
    return path


def answers(prompts=40):
    chance = random.Random(0)
    return [
        {"prompt": f"q{at}", "system": system, "response": str(level + chance.randrange(8))}
        for at in range(prompts)
        for system, level in LEVELS.items()
    ]


def ranked(*arguments):
    board = json.loads(cli("rank", *arguments, "--json").stdout)
    return board, {each["name"]: each for each in board["systems"]}


def test_systems_are_ordered_and_equals_are_not_told_apart(judge, tmp_path):
    data = write_rows(tmp_path / "rows.jsonl", answers())
    board, systems = ranked(judge, data)
    assert board["systems"][-1]["name"] == "poor"
    assert [systems[name]["place"]["indistinguishable_from"] for name in LEVELS] == [["twin"], ["good"], []]
    assert [(systems[name]["place"]["best"], systems[name]["place"]["worst"]) for name in LEVELS] == [
        (1, 2),
        (1, 2),
        (3, 3),
    ]
    assert "Cannot be told apart: " in cli("rank", judge, data).stdout


def test_files_groups_and_tables_give_the_same_board(judge, tmp_path):
    rows = answers()
    expected, _ = ranked(judge, write_rows(tmp_path / "rows.jsonl", rows))
    files = [
        write_rows(tmp_path / f"{name}.jsonl", [{**row, "system": None} for row in rows if row["system"] == name])
        for name in LEVELS
    ]
    groups = [
        {
            "prompt": f"q{at}",
            "systems": list(LEVELS),
            "responses": [row["response"] for row in rows[3 * at : 3 * at + 3]],
        }
        for at in range(40)
    ]
    with (tmp_path / "wide.csv").open("w", newline="", encoding="utf-8-sig") as stream:
        csv.writer(stream).writerows([["prompt", *LEVELS], *([each["prompt"], *each["responses"]] for each in groups)])
    assert ranked(judge, *files)[0] == expected
    assert ranked(judge, write_rows(tmp_path / "groups.jsonl", groups))[0] == expected
    assert ranked(judge, tmp_path / "wide.csv", "--map", "responses=good,twin,poor")[0] == expected


def test_an_abstention_is_neither_a_tie_nor_a_loss(judge, tmp_path):
    sides = [("9", "1")] * 3 + [("5", "5")] + [("none", "9")] * 6
    rows = [
        {"prompt": f"q{at}", "response_a": a, "response_b": b, "model_a": "x", "model_b": "y"}
        for at, (a, b) in enumerate(sides)
    ]
    board, systems = ranked(judge, write_rows(tmp_path / "rows.jsonl", rows))
    assert systems["x"]["win_rate"]["value"] == 3.5 / 4
    assert (board["counts"]["undecided"], board["counts"]["ties"]) == (6, 1)
    assert systems["x"]["place"]["indistinguishable_from"] == ["y"]


def test_a_baseline_is_the_only_rival(judge, tmp_path):
    _, systems = ranked(judge, write_rows(tmp_path / "rows.jsonl", answers()), "--baseline", "poor")
    assert systems["poor"]["win_rate"] is None
    assert systems["good"]["win_rate"]["value"] > 0.9


def biased_pairs(labelled, **more):
    """People prefer x in 30% of 600 pairs. The judge also gives it half of the rest."""
    chance, rows = random.Random(1), []
    for at in range(600):
        label = "a" if chance.random() < 0.3 else "b"
        said = "a" if label == "a" or chance.random() < 0.5 else "b"
        row = {"id": at, "prompt": f"q{at}", "response_a": "1", "response_b": "2", "model_a": "x", "model_b": "y"}
        rows.append({**row, "llm": said, **({"label": label, **more} if at < labelled else {})})
    return rows


def test_labels_correct_a_biased_judge(tmp_path):
    _, systems = ranked(write_rows(tmp_path / "rows.jsonl", biased_pairs(100)), "--column", "llm")
    corrected = systems["x"]["corrected"]
    estimate, alone = corrected["win_rate"]["estimate"], corrected["win_rate"]["labels_alone"]
    assert systems["x"]["win_rate"]["low"] > 0.5 and systems["x"]["place"]["best"] == 1
    assert estimate["low"] < 0.3 < estimate["high"] and corrected["place"]["best"] == 2
    assert estimate["high"] - estimate["low"] < alone["high"] - alone["low"]


def test_labels_that_were_not_drawn_at_random_correct_nothing(tmp_path):
    board, systems = ranked(
        write_rows(tmp_path / "rows.jsonl", biased_pairs(100, drawn="informative")), "--column", "llm"
    )
    assert systems["x"]["corrected"] is None
    assert "100 labels are not used" in board["warnings"][0]


def test_labels_that_fitted_the_judge_correct_nothing(judge, tmp_path):
    data = write_rows(tmp_path / "rows.jsonl", biased_pairs(40))
    cli("fit", judge, data, "-o", tmp_path / "fitted")
    assert ranked(judge, data)[1]["x"]["corrected"]
    board, systems = ranked(tmp_path / "fitted", data)
    assert systems["x"]["corrected"] is None and "fitted on their prompts" in board["warnings"][0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"prompt": "q", "response": "1"}], "nothing to rank"),
        ([{"prompt": "q", "responses": ["1", "2", "3"]}], "nothing to rank"),
        ([{"prompt": name, "response": "1", "system": name} for name in "xy"], "No two systems answer the same"),
        ([{"prompt": "q", "response": "none", "system": name} for name in "xy"], "decided no battle"),
        ([{"prompt": str(name < "y"), "response": "1", "system": name} for name in "wxyz"], "w, x; y, z"),
        ([{"prompt": "q", "response": "1", "system": f"s{at}"} for at in range(201)], "the limit is 200"),
    ],
)
def test_what_cannot_be_ranked_is_refused(judge, tmp_path, rows, message):
    assert message in cli("rank", judge, write_rows(tmp_path / "rows.jsonl", rows), status=2).stderr
