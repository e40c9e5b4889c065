import itertools
import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.judges import bundle_of, cli, write_rows
from support.llm_modes import scripted

from judgec.reports.html import explorer
from judgec.reports.html.plots import Axis
from judgec.reports.html.run_page import RunRecord
from judgec.reports.html.sources import highlighted
from judgec.spec.folder import write_folder


@pytest.fixture
def html(project, tmp_path, monkeypatch):
    monkeypatch.chdir(project)
    return tmp_path / "report.html"


def embedded(html):
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', html.read_text())[1])


def test_a_report_changes_no_result(html):
    assert cli("run", "judge", "pairs.jsonl", "--html", html).stdout == cli("run", "judge", "pairs.jsonl").stdout


def test_a_run_without_a_report_loads_none_of_its_code(project):
    script = "import sys; from judgec.cli.main import main; main(standalone_mode=False); print(*sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", script, "run", "judge", "pairs.jsonl"], cwd=project, capture_output=True
    )
    modules = set(ran.stdout.decode().splitlines()[-1].split())
    assert "judgec.judging.judge" in modules and not modules & {"jinja2", "flask", "judgec.reports.html"}


@pytest.mark.parametrize(
    "command", ["run judge", "eval judge", "rank judge", "audit judge --data", "diff judge judge --data"]
)
@pytest.mark.parametrize("target", ["pairs.jsonl", "judge/judge.json", "pairs.jsonl/report.html"])
def test_a_report_never_replaces_an_input(html, project, command, target):
    before = {path: path.read_bytes() for path in project.rglob("*.json*")}
    assert not cli(*command.split(), "pairs.jsonl", "--html", target, status=2).stdout
    assert before == {path: path.read_bytes() for path in before}


def test_a_report_is_not_written_over_the_results(html):
    assert "would overwrite" in cli("run", "judge", "pairs.jsonl", "-o", html, "--html", html, status=2).stderr


def test_odd_characters_are_spelled_out(html, tmp_path):
    data = write_rows(tmp_path / "rows.jsonl", [{"id": "\ud800", "response": "1 \x00\u202e\ud83d\r\n你好"}])
    cli("run", "judge", data, "--html", html)
    assert (
        embedded(html)["details"]["0"]["responses"][0]["text"].replace("\ufffd", "\\ud83d")
        == "1 \\x00\\u202e\\ud83d\n你好"
    )


def test_a_run_in_which_every_row_failed_still_says_why(html, tmp_path):
    cli("run", "judge", write_rows(tmp_path / "rows.jsonl", [{"response": "words"}]), "--html", html, status=2)
    assert "ValueError" in html.read_text()


def test_rows_past_the_limit_are_counted_and_not_listed(html, monkeypatch):
    monkeypatch.setattr(explorer, "MOST_LISTED", 10)
    cli("run", "judge", "singles.jsonl", "--html", html)
    assert len(embedded(html)["lines"]) == 10 and "The first 10 of 37 rows are listed." in html.read_text()


def test_a_models_score_is_shown_where_it_decided(html, tmp_path):
    write_folder(bundle_of(true=[]), tmp_path / "llm")
    data = write_rows(tmp_path / "rows.jsonl", [{"response": "1"}])
    ran = scripted(lambda call: "It holds up.\nScore: 4", "run", tmp_path / "llm", data, "--reasons", "--html", html)
    reading = embedded(html)["details"]["0"]["responses"][0]["readings"][0]
    assert reading["score"] == ran.rows[0]["score"] is not None
    assert "It holds up." in reading["models"][0][1]


@pytest.mark.parametrize(
    "command",
    ["audit judge", "diff judge judge", "eval singles.jsonl --column rating", "rank singles.jsonl --column rating"],
)
def test_pages_without_data_or_without_programs(html, command):
    status = 1 if command.startswith("audit") else 0
    cli(*command.split(), "--html", html, status=status)
    assert f"judgec {command.split()[0]}</title>" in html.read_text()


@given(st.lists(st.floats(-1e6, 1e6).map(lambda value: round(value, 4)), min_size=1))
def test_an_axis_holds_its_values_between_a_few_ticks(values):
    axis = Axis.covering(values)
    assert axis.low - axis.step / 1e6 <= min(values) and max(values) <= axis.high + axis.step / 1e6
    assert 2 <= len(axis.ticks) <= 8


@given(st.text("\n\x0c\u2028 '\"#<a=\\", max_size=30))
def test_highlighting_keeps_the_numbers_of_lines(source):
    assert len(highlighted(source + "x\n")) == source.count("\n") + 1


@pytest.mark.parametrize("data", ["singles.jsonl", "pairs.jsonl"])
def test_a_judge_that_always_abstains_gets_a_page_and_no_verdict(html, tmp_path, data):
    write_folder(bundle_of(true=[]), tmp_path / "llm")
    cli("eval", tmp_path / "llm", data, "--html", html)
    assert "<h2>Too few labels to say</h2>" in html.read_text()
    assert embedded(html)["tags"] == ["undecided"]


def test_mixed_shapes_share_one_list(html, project, tmp_path):
    mixed = tmp_path / "mixed.jsonl"
    mixed.write_text("".join((project / f"{name}.jsonl").read_text() for name in ("pairs", "singles", "groups")))
    cli("run", "judge", mixed, "--html", html)
    assert len(embedded(html)["details"]) == 111 and embedded(html)["columns"][1][0] == "verdict"


def test_a_resumed_run_reports_all_of_its_rows(html, tmp_path, monkeypatch):
    take, taken = RunRecord.take, itertools.count()

    def stop_early(record, *settled):
        if next(taken) == 19:
            raise KeyboardInterrupt
        take(record, *settled)

    arguments = ("run", "judge", "pairs.jsonl", "-o", tmp_path / "out.jsonl", "--html", html)
    with monkeypatch.context() as patch:
        patch.setattr(RunRecord, "take", stop_early)
        cli(*arguments, status=130)
    assert not html.exists()
    cli(*arguments, "--resume")
    assert (len(embedded(html)["lines"]), len(embedded(html)["details"])) == (37, 17)
