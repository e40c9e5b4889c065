import json
import re
import socket
from pathlib import Path

import pytest
from support.judges import cli, program, write_rows
from support.llm_modes import read_lines
from support.scripted_server import scripted_server

import judgec
from judgec.data import read_rows
from judgec.evaluation.labelled_set import group_key
from judgec.llm import open_model
from judgec.spec.errors import JudgecError
from judgec.studio.app import create_app
from judgec.studio.editing import Editor
from judgec.studio.label_file import LabelFile
from judgec.studio.pool import gather_pool
from judgec.studio.session import Session

FIRST = "programs/first_1.py"


def opened(data="pairs.jsonl", judge="judge", **options):
    file = LabelFile(Path("labels.jsonl"))
    with judgec.load(judge) as loaded:
        return Session(loaded, gather_pool(read_rows(data), file.labels, bundle=loaded.bundle, **options), file)


def label_next(session, count):
    for _ in range(count):
        key = session.next_key()
        a, b = session.pool.rows[key].responses
        session.label(key, "a" if a > b else "b")


class Visitor:
    def __init__(self, session):
        self.client = create_app(session).test_client()
        self.fields = dict(re.findall(r'name="(token|row)" value="([^"]*)"', self.client.get("/").text))

    def post(self, path, headers=None, **fields):
        return self.client.post(path, data=self.fields | fields, headers=headers, follow_redirects=True)


def test_programs_that_pull_apart_come_first_and_a_full_tie_last(project):
    sides = {"tie": ("55 x", "55 y"), "clear": ("99", "00"), "torn": ("81", "18")}
    write_rows(
        project / "rows.jsonl", [{"id": name, "response_a": a, "response_b": b} for name, (a, b) in sides.items()]
    )
    session = opened("rows.jsonl", share=0)
    label_next(session, 3)
    assert [row["id"] for row in read_lines(project / "labels.jsonl")] == ["torn", "clear", "tie"]
    assert session.next_key() is None


def test_held_out_prompts_are_never_fitted_shown_or_sent(project):
    session = opened("labelled.jsonl")
    held_out = [session.pool.rows[key] for key in session.pool.held_out]
    session.refit()
    assert len(held_out) == 36 and len(session.bundle.fitted_on) == 42
    assert not {group_key(row) for row in held_out} & session.bundle.fitted_on
    reversed_source = session.bundle.sources[FIRST].replace("return int", "return 1 - int")
    with scripted_server(lambda call: f"```python\n{reversed_source}```") as server:
        editor = Editor(session, open_model("scripted", base_url=server.url))
        editor.rewrite(FIRST, reversed_source, "")
    changed = {line[0] for line in editor.trial(FIRST, reversed_source).changes.to_data()["lines"]}
    sent = set(re.findall(r"q\d+", server.calls[0].last))
    assert changed and not changed & {row.id for row in held_out}
    assert sent and not sent & {row.prompt.split()[0] for row in held_out}


def test_refitting_twice_counts_no_label_twice(project):
    session = opened("labelled.jsonl")
    session.refit()
    session.refit()
    assert len(session.steps) == 2
    assert judgec.load(session.drafts.folder).hash == session.bundle.hash


def test_labels_and_the_split_survive_reordered_data_and_a_saved_fit(project):
    session = opened()
    label_next(session, 20)
    session.refit()
    rows = read_lines(project / "pairs.jsonl")
    write_rows(project / "moved.jsonl", [{**row, "id": at} for at, row in enumerate(reversed(rows))])
    again = opened("moved.jsonl", session.save("mine", project=False))
    assert again.ratings == session.ratings and again.pool.held_out == session.pool.held_out
    assert again.next_key() not in again.ratings


def test_prompts_that_the_judge_was_fitted_on_are_not_held_out(project):
    cli("fit", "judge", "labelled.jsonl", "-o", "fitted")
    session = opened("labelled.jsonl", "fitted")
    assert "No row can be held out" in Visitor(session).client.get("/agreement").text


def test_the_random_labels_correct_a_leaderboard(project):
    label_next(opened(), 50)
    board = json.loads(cli("rank", "judge", "pairs.jsonl", "--labels-from", "labels.jsonl", "--json").stdout)
    assert board["counts"]["labelled"] == 15 and board["systems"][0]["corrected"]
    assert "35 of these rows were chosen" in cli("eval", "judge", "labels.jsonl").stdout


def test_two_studios_keep_each_others_labels(project):
    one, other = opened(), opened()
    for session in (one, other, one, other):
        label_next(session, 1)
    assert len({row["id"] for row in read_lines(project / "labels.jsonl")}) == 4


def test_a_group_is_labelled_response_by_response_as_pass_or_fail(project):
    write_rows(project / "rows.jsonl", [{"id": "g", "responses": ["19", "91", "55"], "vars": {"n": 1}}])
    session = opened("rows.jsonl", share=0)
    visitor = Visitor(session)
    for key, row in session.pool.rows.items():
        visitor.post("/label", row=key, choice="Pass" if row.responses[0] > "5" else "Fail")
    assert [(row["id"], row["label"]) for row in read_lines(project / "labels.jsonl")] == [
        ("g#1", "fail"),
        ("g#2", "pass"),
        ("g#3", "pass"),
    ]
    assert "Refitted on 3 labels" in visitor.post("/refit").text
    assert "Verdicts that change" in visitor.post("/programs/first_1.py", source=program("0.5"), action="check").text
    assert opened("rows.jsonl").next_key() is None
    with pytest.raises(JudgecError, match="another scale"):
        opened("rows.jsonl", scale=(1, 5))


def test_a_step_can_be_undone(project):
    session = opened("labelled.jsonl")
    visitor = Visitor(session)
    visitor.post("/refit")
    assert session.is_unsaved
    visitor.post("/restore", step="0")
    assert session.bundle.hash == judgec.load("judge").hash and not session.is_unsaved


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("open('escaped', 'w')\n" + program("1.0"), "The sandbox refuses"),
        ("def judge(case:\n", "The sandbox refuses"),
        (program("while True:\n    pass"), "time limit"),
        (program("1 / 0"), "ZeroDivisionError"),
        (program("7"), "returned 7"),
    ],
)
def test_a_broken_edit_is_refused_and_its_text_is_kept(project, source, why):
    session = opened()
    page = Visitor(session).post("/programs/first_1.py", source=source.replace("\n", "\r\n"), action="apply").text
    assert why in page and 'id="apply"' not in page and "def judge(case" in page.split("<textarea")[1]
    assert len(session.steps) == 1 and not (project / "escaped").exists()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "studio.example"},
        {"Host": "localhost.example:80"},
        {"Origin": "http://studio.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_foreign_requests_are_refused(project, headers):
    visitor = Visitor(opened())
    assert visitor.client.get("/", headers=headers).status_code == 403
    assert visitor.post("/label", headers, choice="Tie").status_code == 403
    assert not (project / "labels.jsonl").exists()


def test_bad_forms_change_nothing(project):
    visitor = Visitor(opened())
    assert visitor.post("/label", choice="Tie", token="é").status_code == 403
    assert visitor.post("/label", choice="Both").status_code == 400
    assert visitor.post("/label", choice="Tie", row="none").status_code == 400
    assert visitor.post("/programs/first_1.py", source="#" * 3_000_000, action="check").status_code == 413
    assert "no labels to fit on" in visitor.post("/refit").text
    assert "cannot be a library name" in visitor.post("/save", name="../up").text
    assert "needs a model" in visitor.post("/programs/first_1.py", source=program("1.0"), action="rewrite").text
    assert not (project / "labels.jsonl").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "pairs.jsonl"], "part of the data"),
        (["-o", "labelled.jsonl"], "line 1, is not a label from the studio"),
        (["-o", "labels.csv"], "End its name in .jsonl"),
        (["--scale", "1", "5"], "these are pairs"),
        (["--target", "missing"], "No row has a label in missing"),
    ],
)
def test_wrong_usage_is_refused_before_serving(project, options, message):
    assert message in cli("studio", "judge", "pairs.jsonl", *options, status=2).stderr


def test_a_port_in_use_is_a_plain_error(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            "Give another --port"
            in cli("studio", "judge", "pairs.jsonl", "--port", taken.getsockname()[1], status=2).stderr
        )


def test_a_draft_is_offered_after_a_restart_and_never_overwritten(project):
    first, edited = opened("labelled.jsonl"), program("len(case.response) % 2")
    Visitor(first).post("/programs/first_1.py", source=edited, action="apply")
    second = opened("labelled.jsonl")
    visitor = Visitor(second)
    assert "Go on from it" in visitor.post("/refit").text
    assert judgec.load(first.drafts.folder).hash == first.bundle.hash != second.bundle.hash
    visitor.post("/draft", name=first.drafts.folder.name, action="resume")
    assert second.bundle.hash == first.bundle.hash


def test_an_edit_that_crashes_is_compared_on_the_same_rows(project):
    session = opened("labelled.jsonl")
    source = program("0 / (case.response[:1] != '3') + int(case.response[0]) / 9 if case.response[:1].isdigit() else 0")
    trial = Editor(session, None).trial(FIRST, source)
    before, after = trial.agreement
    assert trial.crashes and before.n == after.n == len(session.fitting_keys) - len(trial.crashes)
    assert "This edit fails on" in Visitor(session).post("/programs/first_1.py", source=source, action="check").text


def test_every_step_can_be_restored(project):
    session = opened("labelled.jsonl")
    for step in range(12):
        Editor(session, None).apply(FIRST, program(f"len(case.response) % {step + 2} / 20"))
    assert Visitor(session).client.get("/agreement").text.count("Go back") == 12


def test_a_bundled_name_is_taken_only_after_asking(project):
    session = opened()
    visitor = Visitor(session)
    assert "is a bundled judge" in visitor.post("/save", name="general").text and not session.saved
    visitor.post("/save", name="general", shadow="general")
    assert session.saved


def test_a_restart_keeps_skips_and_tells_an_old_tab_how_to_go_on(project):
    session = opened()
    old, skipped = Visitor(session), session.next_key()
    old.post("/skip")
    again = opened()
    assert again.next_key() != skipped
    assert "has been restarted" in Visitor(again).post("/label", choice="Tie", token=old.fields["token"]).text


def test_labels_on_every_row_all_correct_a_leaderboard(project):
    write_rows(project / "some.jsonl", read_lines(project / "pairs.jsonl")[:64])
    label_next(opened("some.jsonl"), 64)
    board = json.loads(cli("rank", "judge", "some.jsonl", "--labels-from", "labels.jsonl", "--json").stdout)
    assert board["counts"]["labelled"] == 64


def test_labels_keep_the_column_that_names_the_system(project):
    write_rows(project / "rows.jsonl", [{"response": "19", "generator": "tuned"}])
    Visitor(opened("rows.jsonl")).post("/label", choice="Pass")
    assert read_lines(project / "labels.jsonl")[0]["generator"] == "tuned"


def test_the_opened_judges_card_is_shown(project):
    rows = [{"prompt": f"q{n}", "response": "Yes" + ", so" * (n % 2), "ok": not n % 2} for n in range(60)]
    judgec.compile("- No commas", "carded", data=rows, target="ok", bundled=False)
    assert "Judge card" in Visitor(opened("singles.jsonl", "carded")).client.get("/agreement").text
