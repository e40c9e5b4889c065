import random
from xml.etree import ElementTree

import pytest
from support.host_judges import judgec, make_judge, write_rows

from judgec.evaluation.gate import Demands, gate, summarise, t_quantile


def results(scores, **fields):
    """A number is a score; "abstain" and "error" are statuses."""
    return [
        {"id": n, "status": each if isinstance(each, str) else "ok", "score": None if isinstance(each, str) else each}
        | {"judge_hash": "abc", **fields}
        for n, each in enumerate(scores)
    ]


def failures(rows, baseline=None, **demands):
    report = gate(summarise("now", rows), Demands(**demands), baseline and summarise("then", baseline))
    return {check.name: check.verdict for check in report.checks if check.verdict != "pass"}


def test_thresholds():
    assert failures(results([0.7] * 3), min_score=0.7) == {}
    assert failures(results([0.9, 0.4]), min_score=0.7, min_row_score=0.5) == {
        "mean score": "worse",
        "every row": "worse",
    }
    assert failures(results([0.0], broken=["rude"]), max_broken_rules=0) == {"rules": "worse"}


def test_a_crash_is_not_a_wrong_answer_and_never_a_pass():
    rows = results([1, 1, 1, "error"])
    assert failures(rows, min_score=1, min_coverage=0.75) == {"errors": "broken"}
    assert failures(rows, min_score=1, max_errors=1) == {"coverage": "worse"}
    assert failures(results(["abstain"]), min_coverage=0) == {"coverage": "worse"}
    assert failures([{"status": "ok", "scores": [1, None], "errors": ["2: failed"]}]) == {"errors": "broken"}


def test_an_unchecked_rule_blocks_unless_allowed():
    assert failures(results([1], unchecked=["true"])) == {"unchecked rules": "broken"}
    assert failures(results([1], unchecked=["true"]), allow_unchecked=True) == {}


def test_ties_count_half():
    rows = [{"status": "ok", "winner": winner} for winner in ["a"] * 2 + ["tie"] * 8]
    assert (failures(rows, min_score=0.6), failures(rows, min_score=0.61)) == ({}, {"win rate of a": "worse"})


def test_pairing_finds_a_small_drop_among_very_different_rows():
    before = [0.1 + n / 40 for n in range(30)]
    after = results([score - 0.02 + 0.01 * (n % 2) for n, score in enumerate(before)])[::-1]
    assert failures(after, results(before)) == {"regression": "worse"}
    assert failures(after, results(before), tolerance=0.03) == {}
    assert failures(results(before), results(before)) == {}


@pytest.mark.parametrize("size", [3, 20])
def test_noise_raises_an_alarm_about_one_time_in_forty(size):
    draw = random.Random(0).random
    runs = [[results([draw() for _ in range(size)]) for _ in "ab"] for _ in range(2000)]
    assert 0.012 < sum(bool(failures(*pair)) for pair in runs) / len(runs) < 0.04


def test_t_quantiles_match_the_tables():
    assert [t_quantile(n) for n in (5, 10, 30, 1000)] == pytest.approx([2.571, 2.228, 2.042, 1.962], abs=0.001)


def test_a_baseline_cannot_be_dodged():
    before = results([0.5] * 10)
    assert failures(results([0.5] * 5), before) == {"baseline coverage": "worse"}
    assert failures(results([0.9] * 10, judge_hash="other"), before) == {"baseline": "broken"}
    assert failures([{**row, "id": f"x{row['id']}"} for row in before], before) == {"baseline": "broken"}


def test_the_command_from_data_to_reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    judge, ids = make_judge(tmp_path / "judge"), ["<img src=x>|\x1b", "b", "c"]
    for name, reply in (("good", "one"), ("bad", "two words"), ("failing", "crash")):
        write_rows(tmp_path / f"{name}.jsonl", [{"id": each, "response": reply} for each in ids])
    assert judgec("gate", judge, "good.jsonl", "--min-score", 0.9, "-o", "base.csv").exit_code == 0
    assert judgec("gate", "base.csv", "--min-score", 0.9).exit_code == 0

    def outcome(*arguments):
        code = judgec("gate", *arguments, "--baseline", "base.csv", "--junit", "j.xml", "--summary", "s.md").exit_code
        suite = ElementTree.parse("j.xml").find("testsuite")
        return code, len(suite.findall("*/failure")), bool(suite.findall("*/error"))

    assert outcome(judge, "bad.jsonl", "--min-row-score", 1) == (1, 2, False)
    summary = (tmp_path / "s.md").read_text()
    assert "| short | 0.500 | -0.500 (-0.500 to -0.500) |" in summary
    assert "<img" not in summary.replace("\\<", "")
    assert outcome(judge, "failing.jsonl")[::2] == (2, True)
    assert outcome("good.jsonl") == outcome("missing.jsonl") == (2, 0, True)
    assert "overwrite" in judgec("gate", "base.csv", "--summary", "base.csv").stderr
