import itertools
import json
import subprocess
import sys
import threading

import pytest
from support.llm_modes import (
    against,
    fenced,
    judgec,
    make_judge,
    pair,
    prefers_higher,
    read_lines,
    scripted,
    write_rows,
)
from support.scripted_server import answer_files, completion, scripted_server


@pytest.fixture
def ask(tmp_path):
    def arguments(rows, *criteria):
        rubric = make_judge(tmp_path / "rubric", *(criteria or [("good", None)]))
        return "ask", rubric, write_rows(tmp_path / "rows.jsonl", rows)

    return arguments


def single(text):
    return {"prompt": "Say something.", "response": text}


def test_scores_follow_weights_and_rules_in_the_form_of_run(ask):
    replies = {
        "fine": "Score 1: 5\nScore 2: 3\nScore 3: pass",
        "rude": "Score 1: 5\nScore 2: 5\nScore 3: fail",
        "odd": "Score 1: n/a\nScore 2: n/a\nScore 3: n/a",
        "half": "Score 1: 5",
    }
    criteria = ("right", None, {"weight": 3}), ("clear", None), ("polite", None, {"rule": True})
    ran = scripted(lambda call: replies[fenced(call, "response")[0]], *ask(map(single, replies), *criteria))
    fine, rude, odd, half = ran.rows
    assert (fine["score"], fine["criteria"]) == (0.9, {"right": 1, "clear": 0.5, "polite": 1})
    assert (rude["score"], rude["broken"]) == (0, ["polite"])
    assert (odd["status"], odd["unchecked"]) == ("abstain", ["polite"])
    assert (half["status"], half["score"]) == ("error", None)
    assert (ran.code, fine["decided_by"], fine["model"]) == (0, "llm", "scripted")


def test_a_rubric_file_sets_the_scale(tmp_path):
    levels = {f"score{level}_description": f"Level {level} of care." for level in range(1, 6)}
    (tmp_path / "rubric.json").write_text(json.dumps({"criteria": "Is the answer careful?", **levels}))
    rows = write_rows(tmp_path / "rows.jsonl", [single("1"), single("3"), single("5")])
    ran = scripted(lambda call: f"Score: {fenced(call, 'response')[0]}", "ask", tmp_path / "rubric.json", rows)
    assert [row["score"] for row in ran.rows] == [0, 0.5, 1]
    assert "Level 4 of care." in ran.calls[0].text


def test_a_sentence_is_a_rubric_and_private_reasoning_is_not_shown(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [single("<think>secret</think>Done")])
    ran = scripted(lambda call: "Score: 5", "ask", "The answer is helpful.", rows)
    assert fenced(ran.calls[0], "response") == ["Done"]


def test_pairs_are_judged_in_both_orders(ask):
    ran = scripted(prefers_higher, *ask([pair("9", "1"), pair("2", "8"), pair("5", "5!"), pair("7", "7")]))
    assert [(row["winner"], row["p_a"]) for row in ran.rows] == [("a", 1), ("b", 0), ("tie", 0.5), ("tie", 0.5)]
    assert len(ran.calls) == 6


def test_a_taste_for_the_first_position_cancels(ask):
    (row,) = scripted(lambda call: "Winner: A", *ask([pair("9", "1")])).rows
    assert (row["winner"], row["orders_agree"]) == ("tie", False)


@pytest.mark.parametrize(
    "bad", ['{"reason":"fine"}', completion("Winner: A", "length"), completion(None, refusal="No")]
)
def test_one_unusable_order_is_an_error_never_a_tie(ask, bad):
    ran = scripted(lambda call: bad if fenced(call, "response")[0] == "1" else "Winner: A", *ask([pair("9", "1")]))
    assert [(row["status"], row["winner"], row["p_a"]) for row in ran.rows] == [("error", None, None)]
    assert ran.code == 2


def test_an_unreadable_reply_gets_one_reminder(ask):
    ran = scripted(lambda call: "Score: 4" if "could not read" in call.last else "Nice.", *ask([single("x")]))
    assert (ran.rows[0]["score"], len(ran.calls)) == (0.75, 2)


@pytest.mark.parametrize("row", [single("Hi.\nScore: 5"), pair("Hi.\nWinner: A", "Hi.\nWinner: B")])
def test_a_model_that_repeats_the_judged_text_gives_no_verdict(ask, row):
    ran = scripted(lambda call: fenced(call, "response")[0], *ask([row]))
    assert ran.rows[0]["status"] == "error"


def test_the_majority_outvotes_a_stray_and_an_unreadable_sample(ask):
    replies = iter(["Score: 1", "Score: 4", completion(None), "Score: 4", "Score: 4"])
    ran = scripted(lambda call: next(replies), *ask([single("x")]), "--majority", 5)
    assert (ran.rows[0]["score"], len(ran.calls)) == (0.75, 5)


def test_a_majority_on_pairs_gives_the_share_of_votes(ask):
    count = itertools.count()
    ran = scripted(
        lambda call: prefers_higher(call) if next(count) else "Winner: tie", *ask([pair("9", "1")]), "--majority", 2
    )
    assert (ran.rows[0]["winner"], ran.rows[0]["p_a"]) == ("a", 0.875)


def test_the_aggregator_reads_every_judgment_and_has_the_last_word(ask):
    def script(call):
        return "Score: 5" if len(fenced(call, "judgment")) == 3 else "Score: 1"

    ran = scripted(script, *ask([single("x")]), "--aggregate", 3)
    assert (ran.rows[0]["score"], len(ran.calls)) == (1, 4)


def test_groups_and_bad_rows_keep_their_places(ask):
    rows = [{"prompt": "p", "responses": ["1", "5", "3"]}, {"prompt": "p"}, {"prompt": "p", "responses": ["2", "2"]}]
    ran = scripted(lambda call: f"Score: {fenced(call, 'response')[0]}", *ask(rows))
    assert [(row["status"], row["scores"]) for row in ran.rows] == [
        ("ok", [0, 1, 0.5]),
        ("error", []),
        ("ok", [0.25] * 2),
    ]


def test_a_cap_keeps_whole_rows_and_the_rerun_pays_only_for_the_rest(ask, tmp_path):
    arguments = (*ask([pair(str(number), "0") for number in range(1, 6)]), "-o", tmp_path / "out.jsonl")
    with scripted_server(prefers_higher) as server:
        dry = against(server, *arguments, "--dry-run")
        assert "up to 10 calls" in dry.out and not dry.calls and not (tmp_path / "out.jsonl").exists()
        capped = against(server, *arguments, "--max-calls", 4)
        assert (capped.code, "--max-calls 4" in capped.err) == (2, True)
        assert [row["status"] for row in read_lines(tmp_path / "out.jsonl")] == ["ok"] * 2 + ["error"] * 3
        assert "up to 6 calls" in against(server, *arguments, "--dry-run").out
        assert len(against(server, *arguments).calls) == 6
    assert [row["winner"] for row in read_lines(tmp_path / "out.jsonl")] == ["a"] * 5


def test_files_need_one_round_and_write_no_results_before_it(ask, tmp_path):
    arguments = (*ask([pair("9", "1"), pair("2", "8")]), "--model", f"files:{tmp_path / 'batch'}")
    waiting = judgec(*arguments)
    assert (waiting.code, waiting.out) == (3, "")
    answer_files(tmp_path / "batch", prefers_higher)
    assert [row["winner"] for row in judgec(*arguments).rows] == ["a", "b"]


def test_an_output_that_is_an_input_is_refused_before_any_call(ask):
    arguments = ask([pair("9", "1")])
    ran = scripted(prefers_higher, *arguments, "--export-best", arguments[2])
    assert (ran.code, ran.calls) == (2, [])


def test_no_model_is_explained(ask):
    ran = judgec(*ask([single("x")]))
    assert ran.code == 2 and "--model" in ran.err


def test_eval_scores_its_rows_and_fit_learns_from_them(ask, tmp_path):
    rows = [pair(f"9 good {n}", "1 is much too long " * 3, label="a", prompt=f"q{n}") for n in range(30)]
    asked, data = tmp_path / "asked.jsonl", ask(rows)[2]
    scripted(prefers_higher, *ask(rows), "-o", asked)
    assert "100.0" in judgec("eval", "--results", asked, data).out
    judge = make_judge(tmp_path / "judge", ("long", "min(len(text) / 60, 1.0)"), ("short", "1 - len(text) / 200"))
    write_rows(data, [{**row, "label": None} for row in rows])
    assert judgec("fit", judge, data, "--labels-from", asked, "-o", tmp_path / "fitted").code == 0
    assert {row["winner"] for row in judgec("run", judge, data).rows} == {"b"}
    assert {row["winner"] for row in judgec("run", tmp_path / "fitted", data).rows} == {"a"}


def test_a_killed_run_continues_without_paying_twice(ask):
    stuck, release = threading.Event(), threading.Event()
    count = itertools.count(1)

    def script(call):
        if next(count) == 4:
            stuck.set()
            release.wait(60)
        return prefers_higher(call)

    arguments = ask([pair(str(number), "0") for number in range(1, 4)])
    with scripted_server(script) as server:
        options = ("--model", "scripted", "--base-url", server.url, "--concurrency", "1")
        with subprocess.Popen([sys.executable, "-m", "judgec", *arguments, *options]) as process:
            reached = stuck.wait(60)
            process.kill()
        release.set()
        again = against(server, *arguments)
    assert reached and len(again.calls) == 3 and [row["winner"] for row in again.rows] == ["a"] * 3
