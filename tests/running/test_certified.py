import random

import pytest
from support.judges import program, write_rows
from support.llm_modes import fenced, judgec, pair, prefers_higher, quality, scripted
from support.scripted_server import answer_files

import judgec as api

ROWS = 300


@pytest.fixture
def judge(tmp_path):
    (tmp_path / "judge.py").write_text(program("None if 'x' in case.response else int(case.response) / 1000"))
    return tmp_path / "judge.py"


def passes(number):
    """The teacher's mark is a little above the judge's."""
    return number >= 560


@pytest.fixture
def numbers():
    return random.Random(0).sample(range(1000), ROWS)


@pytest.fixture
def rows(tmp_path, numbers):
    made = [{"prompt": f"q{n}", "response": str(n), "old": {"passed": passes(n)}} for n in numbers]
    return write_rows(tmp_path / "rows.jsonl", made)


def teacher(call):
    return f"Score: {5 if passes(quality(fenced(call, 'response')[0])) else 1}"


def agreement(results, numbers):
    return sum(row["passed"] == passes(n) for row, n in zip(results, numbers, strict=True)) / len(numbers)


def test_every_call_is_marked_and_its_verdict_kept(judge, rows, numbers):
    ran = scripted(teacher, "run", judge, rows, "--agreement", 0.97)
    sent = [(row, n) for row, n in zip(ran.rows, numbers, strict=True) if row["decided_by"] != "programs"]
    assert ran.code == 0 and agreement(ran.rows, numbers) >= 0.97
    assert len(sent) == len(ran.calls) < 0.6 * ROWS and agreement(*zip(*sent, strict=True)) == 1


def test_a_replay_reads_only_the_rows_that_it_sends(judge, rows, numbers):
    first = api.run(judge, rows, agreement=0.95, replay="old.passed", seed=4)
    hidden = [
        {"prompt": f"q{n}", "response": str(n), "old": {"passed": passes(n) == (row["decided_by"] == "llm")}}
        for row, n in zip(first, numbers, strict=True)
    ]
    assert api.run(judge, hidden, agreement=0.95, replay="old.passed", seed=4).rows == first.rows
    assert first.certificate.is_met and first.certificate.saved == 1 - first.certificate.sent / ROWS > 0.5


def test_a_budget_that_ends_first_breaks_the_promise_aloud(judge, rows):
    ran = scripted(teacher, "run", judge, rows, "--agreement", 0.97, "--max-calls", 5)
    assert (ran.code, len(ran.calls), len(ran.rows)) == (1, 5, ROWS) and "not met" in ran.err


def test_a_column_with_no_verdicts_certifies_nothing(judge, rows):
    ran = judgec("run", judge, rows, "--agreement", 0.9, "--replay", "old.missing")
    assert ran.code == 2 and "old.missing" in ran.err and "prompt, response, old" in ran.err


def test_replayed_scores_pass_at_the_pass_mark_and_ratings_are_refused(judge):
    made = [{"response": "700", "old": 0.7, "stars": 4}]
    assert api.run(judge, made, agreement=0.9, replay="old", pass_mark=0.8)[0]["passed"] is False
    with pytest.raises(api.JudgecError, match="stars is 4"):
        api.run(judge, made, agreement=0.9, replay="stars")


def test_pairs_are_certified_and_abstentions_always_sent(judge, tmp_path):
    chance = random.Random(1)
    made = [pair(*map(str, chance.sample(range(1000), 2)), prompt=f"q{n}") for n in range(120)] + [pair("9 x", "3")]
    ran = scripted(prefers_higher, "run", judge, write_rows(tmp_path / "pairs.jsonl", made), "--agreement", 0.9)
    sent = sum(row["decided_by"] != "programs" for row in ran.rows)
    assert (ran.code, ran.rows[-1]["winner"], len(ran.calls)) == (0, "a", 2 * sent) and sent < 60


def test_files_need_few_round_trips(judge, rows, numbers, tmp_path):
    trips = 0
    while (ran := judgec("run", judge, rows, "--agreement", 0.95, "--model", f"files:{tmp_path / 'batch'}")).code == 3:
        answer_files(tmp_path / "batch", teacher)
        trips += 1
    assert ran.code == 0 and trips <= 5 and agreement(ran.rows, numbers) >= 0.95


def test_doubtful_single_rows_are_escalated(judge, rows, numbers):
    ran = scripted(teacher, "run", judge, rows, "--escalate", "doubts", "--escalate-share", 0.2)
    sent = [n for row, n in zip(ran.rows, numbers, strict=True) if row["decided_by"] != "programs"]
    assert len(sent) == ROWS // 5 and all(abs(n - 500) < 150 for n in sent)


def test_ask_takes_a_sample(rows):
    ran = scripted(teacher, "ask", "- Is high", rows, "--sample", 7)
    assert len(ran.calls) == len(ran.rows) == 7


def test_a_certified_runs_results_are_not_all_the_teachers_labels(judge, rows):
    run = api.run(judge, rows, agreement=0.9, replay="old.passed")
    with pytest.warns(api.JudgecWarning, match=f"decided {ROWS - run.certificate.sent} of the {ROWS} rows"):
        api.evaluate(judge, rows, labels_from=run)
