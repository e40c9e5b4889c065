import itertools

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
def crowd(tmp_path):
    rubric = make_judge(tmp_path / "rubric", ("good", None))
    return lambda *rows: ("ask", rubric, write_rows(tmp_path / "rows.jsonl", rows), "--mode", "crowd")


def writer_and_judge():
    qualities = itertools.count(20, 20)
    return lambda call: prefers_higher(call) if fenced(call, "response") else f"crowd {next(qualities)}"


def finals(calls):
    return [call for call in calls if "## Response A" in call.text]


def test_the_crowd_comes_from_several_models_and_temperatures_and_is_shared(crowd):
    arguments = (*crowd(pair("70", "30"), pair("10", "90")), "--crowd-size", 4)
    arguments += ("--crowd-model", "one", "--crowd-model", "two")
    with scripted_server(writer_and_judge()) as server:
        estimate = against(server, *arguments, "--dry-run").out
        ran = against(server, *arguments)
    written = [call.body for call in ran.calls if not fenced(call, "response")]
    assert len({(body["model"], body["temperature"]) for body in written}) == len(written) == 4
    assert len(ran.calls) == 4 + 2 * (2 * 4 + 2)
    assert f"up to {len(ran.calls)} calls" in estimate
    assert [(row["winner"], row["critiques"]) for row in ran.rows] == [("a", [1, 3]), ("b", [4, 0])]


@pytest.mark.parametrize(
    ("selection", "counts"), [("criticizing", [1, 2]), ("praising", [2, 1]), ("random", [2, 2]), ("balanced", [2, 2])]
)
def test_selection_is_capped_and_never_topped_up(crowd, selection, counts):
    row = pair("70", "30", crowd=["20", "40", "60", "80"])
    ran = scripted(prefers_higher, *crowd(row), "--selection", selection, "--critiques", 2)
    assert ran.rows[0]["critiques"] == counts


def test_the_final_judge_reads_analyses_without_outcomes_under_the_right_names(crowd):
    ran = scripted(prefers_higher, *crowd(pair("70", "30", crowd=["50"])))
    seen = {tuple(fenced(call, "response")): fenced(call, "analysis") for call in finals(ran.calls)}
    assert seen == {
        ("70", "30"): ["Response B says 30. Response C says 50."],
        ("30", "70"): ["Response A says 30. Response C says 50."],
    }
    kept = scripted(prefers_higher, *crowd(pair("70", "30", crowd=["50"])), "--keep-outcomes")
    assert "Response C won" in finals(kept.calls)[0].text


def test_an_unreadable_comparison_is_discarded_not_counted_as_lost(crowd):
    def script(call):
        return "Hmm." if "99" in fenced(call, "response") else prefers_higher(call)

    assert scripted(script, *crowd(pair("70", "30", crowd=["50", "99"]))).rows[0]["critiques"] == [0, 1]


def test_no_crowd_is_an_error_not_a_direct_verdict(crowd):
    ran = scripted(lambda call: completion(None, refusal="No"), *crowd(pair("70", "30"), pair("1", "2", crowd="text")))
    assert [row["errors"][0][:8] for row in ran.rows] == ["no crowd"] * 2
    assert not finals(ran.calls)


def test_rejection_sampling_uses_the_losers_as_the_crowd(crowd, tmp_path):
    def script(call):
        # The critiques change the judge's mind about the leader.
        reply = prefers_higher(call)
        return reply[:-1] + {"A": "B", "B": "A"}[reply[-1]] if fenced(call, "analysis") else reply

    group = {"prompt": "Say something.", "responses": ["10", "90", "30", "70"]}
    ran = scripted(script, *crowd(group), "--selection", "random", "--export-best", tmp_path / "best.jsonl")
    assert (ran.rows[0]["order"], ran.rows[0]["best"], len(ran.calls)) == ([3, 1, 2, 0], 3, 18)
    assert read_lines(tmp_path / "best.jsonl")[0]["messages"][1] == {"role": "assistant", "content": "70"}


def test_exported_reasoning_leaves_the_critiques_out(crowd, tmp_path):
    scripted(prefers_higher, *crowd(pair("70", "30", crowd=["55"])), "--export-reasoning", tmp_path / "chats.jsonl")
    chats = [line["messages"] for line in read_lines(tmp_path / "chats.jsonl")]
    assert [chat[2]["content"].splitlines()[-1] for chat in chats] == ["Winner: A", "Winner: B"]
    assert not any("Response C" in chat[1]["content"] for chat in chats)


def test_a_cap_finishes_some_pairs_rather_than_starting_all(crowd):
    rows = [pair(f"7{number}", f"3{number}", crowd=["20", "50"]) for number in range(4)]
    ran = scripted(prefers_higher, *crowd(*rows), "--max-calls", 13)
    assert [row["status"] for row in ran.rows] == ["ok", "ok", "error", "error"]


def test_files_need_three_rounds(crowd, tmp_path):
    arguments = (
        *crowd(pair("70", "30"), pair("10", "90")),
        "--crowd-size",
        2,
        "--model",
        f"files:{tmp_path / 'batch'}",
    )
    script = writer_and_judge()
    for _ in range(3):
        assert judgec(*arguments).code == 3
        answer_files(tmp_path / "batch", script)
    assert [row["winner"] for row in judgec(*arguments).rows] == ["a", "b"]


def test_single_responses_are_refused(crowd):
    ran = scripted(prefers_higher, *crowd({"prompt": "p", "response": "r"}))
    assert (ran.code, ran.calls) == (2, []) and "--mode direct" in ran.err
