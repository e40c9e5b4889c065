import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support.llm_modes import against, analyst, fenced, judgec, make_judge, pair, scripted, write_rows
from support.scripted_server import Call, answer_files, completion, scripted_server

from judgec.llm import Reply
from judgec.teacher.issue_types import cluster, most_calls


@pytest.fixture
def issues(tmp_path):
    def run(rows, *options, script=analyst, name="report"):
        rows = [{"prompt": "p", "response": row} if isinstance(row, str) else row for row in rows]
        output = tmp_path / f"{name}.json"
        ran = scripted(script, "issues", write_rows(tmp_path / "rows.jsonl", rows), "-o", output, *options)
        return ran, json.loads(output.read_text()) if output.exists() else None

    return run


def counts(report):
    return [(kind["name"], kind["count"]) for kind in report["types"]]


def outcomes(report):
    return [row["outcome"] for row in report["rows"]]


@pytest.mark.parametrize("wave", [1, 2, 25])
def test_types_are_reported_by_count_and_every_row_is_accounted_for(issues, wave):
    rows = ["rude 1", "wrong 1", "fine 1", "wrong 2", {"prompt": "p"}, "wrong 3", "rude 2", "vague 1"]
    ran, report = issues(rows, "--wave", wave)
    assert counts(report) == [("wrong", 3), ("rude", 2), ("vague", 1)]
    assert report["types"][0]["rows"] == [2, 4, 6]
    assert outcomes(report) == ["issue", "issue", "no issue", "issue", "error", "issue", "issue", "issue"]
    assert "8 responses" in ran.out


def test_the_analysis_sees_reference_context_and_notes(issues):
    ran, _ = issues([{"prompt": "p", "response": "fine", "reference": "R", "context": "C"}], "--notes", "Tax advice.")
    (call,) = ran.calls
    assert (fenced(call, "reference_answer"), fenced(call, "context")) == (["R"], ["C"])
    assert "Tax advice." in call.text


def test_a_later_batch_continues_the_types(issues, tmp_path):
    _, first = issues(["rude 1", "wrong 1", "wrong 2"], name="first")
    _, second = issues(["rude 5", "rude 6", "vague 1"], "--continue-from", tmp_path / "first.json")
    ids = {kind["name"]: kind["id"] for kind in first["types"]}
    assert [(kind["id"], kind["count"], kind["earlier"]) for kind in second["types"]] == [
        (ids["rude"], 2, 1),
        ("T3", 1, 0),
        (ids["wrong"], 0, 2),
    ]


def test_unknown_types_and_shared_names_lose_no_row(issues):
    twins = [{"id": key, "name": "Same", "description": key} for key in ("N1", "N2", "N3")]
    sorting = json.dumps({"new_types": twins, "issues": {"1": "N1", "2": "N2", "3": "T99"}})
    _, report = issues(["a", "b", "c", "d"], script=lambda call: analyst(call) if fenced(call, "response") else sorting)
    assert counts(report) == [("Same", 1), ("Same", 1)]
    assert sorted(outcomes(report)) == ["issue", "issue", "unassigned", "unassigned"]


def test_a_failed_analysis_is_an_error_not_no_issue(issues):
    ran, report = issues(["rude 1"], script=lambda call: completion(None, refusal="No"))
    assert (ran.code, outcomes(report)) == (2, ["error"])


def test_a_summary_that_begins_like_none_is_still_an_issue(issues):
    def script(call):
        return "Issue: None of the questions is answered." if fenced(call, "response") else analyst(call)

    assert outcomes(issues(["x"], script=script)[1]) == ["issue"]


def test_a_score_column_a_judge_or_a_label_chooses_the_rows(issues, tmp_path):
    rows = [{"prompt": "p", "response": "rude " * score, "human": {"q": score or None}} for score in (1, 5, 0)]
    assert outcomes(issues(rows, "--score-field", "human.q", "--below", 3)[1]) == ["issue", "not selected", "error"]
    judge = make_judge(tmp_path / "judge", ("short", "float(len(text) < 10) if text else None"))
    assert outcomes(issues(rows, "--judge", judge)[1]) == ["not selected", "issue", "not selected"]
    assert outcomes(issues([pair("rude", "wrong", label="a")])[1]) == ["not selected", "issue"]
    ran, _ = issues(rows, "--score-field", "missing")
    assert (ran.code, ran.calls) == (2, [])


def test_users_text_stays_text_in_markdown(issues, tmp_path):
    issues(["<img/src=x>|[a](b) **c** \x1b[31m\n# d"], "--markdown", tmp_path / "report.md")
    text = (tmp_path / "report.md").read_text()
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert "<img" not in page and "<a " not in page and "<strong>c" not in page and "\x1b" not in text
    assert page.count("<td") == 4


def test_a_cap_keeps_the_report_and_the_rerun_completes_it(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [{"prompt": "p", "response": f"rude {number}"} for number in range(4)])
    arguments = ("issues", rows, "-o", tmp_path / "report.json")
    with scripted_server(analyst) as server:
        assert "up to 5 calls" in against(server, *arguments, "--dry-run").out
        assert against(server, *arguments, "--max-calls", 3).code == 2
        assert outcomes(json.loads(arguments[3].read_text())) == ["unassigned"] * 3 + ["error"]
        assert len(against(server, *arguments).calls) == 2


def test_hundreds_of_rows_need_few_rounds_of_files(tmp_path):
    rows = [{"prompt": "p", "response": f"fault{number % 7} {number}"} for number in range(300)]
    arguments = ("issues", write_rows(tmp_path / "rows.jsonl", rows), "--model", f"files:{tmp_path / 'batch'}")
    rounds = 0
    while (ran := judgec(*arguments)).code == 3:
        rounds += 1
        answer_files(tmp_path / "batch", analyst)
    assert rounds <= 4 and "300 with an issue of a named type" in ran.out


@given(st.lists(st.integers(0, 30), max_size=60), st.integers(1, 12))
def test_clustering_recovers_the_groups_within_its_bound_on_calls(faults, wave):
    summaries = [f"fault{fault} {number}" for number, fault in enumerate(faults)]
    steps, replies, made = cluster(None, summaries, [], wave), None, 0
    with pytest.raises(StopIteration) as finished:
        while True:
            replies = [Reply(analyst(Call({"messages": call.request.chat()}))) for call in steps.send(replies)]
            made += len(replies)
    state = finished.value.value
    names = {kind.id: kind.name for kind in state.types}
    assert [names[state.placed[summary]] for summary in summaries] == [f"fault{fault}" for fault in faults]
    assert len(names) == len(set(faults)) and made <= most_calls(len(faults), wave)
