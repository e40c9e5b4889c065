import json
import subprocess
import sys

import pytest
from support.judges import cli, judge_of, program, write_rows

PASS, FAIL, HALF, ABSTAIN, CRASH = map(program, ("1", "0", "0.5", "None", "1 / 0"))
RULE = {"kind": "exact", "rule": True}


@pytest.mark.parametrize(
    ("criteria", "expected"),
    [
        ({"a": CRASH, "r": (FAIL, RULE)}, {"status": "ok", "score": 0, "broken": ["r"]}),
        ({"a": PASS, "b": [CRASH, CRASH]}, {"status": "error", "score": None}),
        ({"a": [CRASH, HALF]}, {"status": "ok", "score": 0.5}),
        ({"a": ABSTAIN, "b": []}, {"status": "abstain", "score": None, "coverage": 0}),
        (
            {"a": (PASS, {"weight": 3.0}), "b": FAIL, "c": ABSTAIN},
            {"score": 0.75, "criteria": {"a": 1, "b": 0, "c": None}},
        ),
        ({"a": PASS, "r": (FAIL, {"rule": True})}, {"score": 0.5, "broken": []}),
        ({"a": PASS, "r": ([], {"rule": True})}, {"score": 1, "unchecked": ["r"], "coverage": 0.5}),
        ({"a": ABSTAIN, "r": (PASS, RULE | {"weight": 0.0})}, {"status": "ok", "score": 1}),
        (
            {"a": (PASS, {"weight": 6.0}), "b": (FAIL, {"weight": 4.0}), "c": (FAIL, {"weight": 5.0, "penalty": True})},
            {"score": 0.1},
        ),
        ({"a": (PASS, {"penalty": True}), "b": (FAIL, {"penalty": True})}, {"score": 0.5}),
    ],
)
def test_the_result_of_a_case(criteria, expected):
    row = judge_of(**criteria).score("text").to_dict()
    assert {key: row[key] for key in expected} == expected


def test_no_gate_passes_over_an_unchecked_rule_unless_told_to():
    result = judge_of(a=PASS, r=([], {"rule": True})).score("text")
    assert (result.passes(), result.passes(allow_unchecked=True)) == (False, True)


@pytest.fixture
def lengths(tmp_path):
    path = tmp_path / "lengths.py"
    path.write_text(program("1 / len(case.response), f'{len(case.response)} letters'"))
    return path


def test_run_scores_each_shape_in_order(tmp_path, lengths):
    rows = [{"id": "r", "response": "ab"}, {"response_a": "a", "response_b": "ab"}, {"responses": ["abcd", ""]}]
    output = cli("run", lengths, write_rows(tmp_path / "rows.jsonl", rows), "--reasons").stdout
    single, pair, group = map(json.loads, output.splitlines())
    assert (single["id"], single["score"], single["reasons"][0]["text"]) == ("r", 0.5, "2 letters")
    assert (pair["id"], pair["winner"], group["scores"]) == (2, "a", [0.25, None])
    assert len(single["judge_hash"]) == 16


def test_a_crash_is_not_counted_as_a_wrong_answer(tmp_path, lengths):
    rows = write_rows(tmp_path / "rows.jsonl", [{"response": text} for text in ("a", "b", "c", "")])
    summary = cli("run", lengths, rows, "--profile").stderr
    for expected in (
        "3 ok, 0 abstain, 1 error",
        "1.000 over the 3",
        "75%",
        "row 4: programs/lengths.py: ZeroDiv",
        "µs",
    ):
        assert expected in summary


def test_exit_code_2_when_every_row_fails_or_the_judge_is_missing(tmp_path, lengths):
    rows = write_rows(tmp_path / "rows.jsonl", [{"response": ""}])
    assert "Every row failed" in cli("run", lengths, rows, status=2).stderr
    assert "not a judge folder" in cli("run", "nowhere", rows, status=2).stderr


def test_scoring_loads_no_heavy_library(lengths):
    script = f"import sys, judgec; judgec.load({str(lengths)!r}).score('a'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "judgec.runtime.sandbox" in loaded
    assert not loaded & {"numpy", "rich", "yaml", "openai", "pyarrow", "libcst", "textstat", "click"}
