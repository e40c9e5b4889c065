import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.judges import bundle_of, cli, program, write_rows

import judgec
from judgec.judges_library import search
from judgec.spec.folder import write_folder


def constant(value):
    return bundle_of(a=program(f"{value} * bool(case.response)"))


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_versions_are_immutable_and_adding_the_same_again_is_free():
    labels = [search.add(constant(value), "mine").label for value in (0.1, 0.2, 0.2)]
    assert labels == ["mine@1", "mine@2", "mine@2"]
    assert [judgec.load(name).score("x").score for name in ("mine@1", "mine")] == [0.1, 0.2]
    with pytest.raises(judgec.JudgecError, match="mine@1, mine@2"):
        judgec.load("mine@3")
    with pytest.raises(judgec.JudgecError, match="never change"):
        write_folder(constant(0.9), search.find("mine").path)


def test_the_project_comes_before_the_user_and_the_bundled_library():
    bundled = judgec.load("general").name
    search.add(constant(0.1), "general")
    assert judgec.load("general").score("x").score == 0.1
    search.add(constant(0.2), "general", project=True)
    assert judgec.load("general").score("x").score == 0.2
    assert search.find_entry(bundled).library == "bundled"


@pytest.mark.parametrize("file", ["programs/a_1.py", "judge.json", "entry.json"])
@pytest.mark.parametrize(
    "damage", [lambda path: path.write_text(path.read_text()[:-3] + " "), lambda path: path.unlink()]
)
def test_a_changed_or_half_written_entry_is_refused_by_name(file, damage):
    damage(search.add(constant(0.1), "mine").folder / file)
    with pytest.raises(judgec.JudgecError, match="mine@1"):
        judgec.load("mine")
    assert "mine@1" in cli("library", "verify", status=1).stderr
    assert "damaged" in cli("library", "list").stdout


def test_windows_line_ends_keep_the_hash():
    entry = search.add(constant(0.1), "mine")
    for path in filter(lambda path: path.is_file(), entry.folder.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert judgec.load("mine").hash == constant(0.1).hash


def test_writers_at_once_lose_nothing():
    bundles = [constant(n / 100) for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        entries = list(pool.map(lambda bundle: search.add(bundle, "mine"), bundles))
    assert sorted(entry.version for entry in entries) == list(range(1, 17))
    assert [entry.read().hash for entry in entries] == [bundle.hash for bundle in bundles]


def test_a_kill_during_a_write_leaves_the_library_whole(tmp_path):
    search.add(constant(0.1), "mine")
    write_folder(constant(0.2), tmp_path / "next")
    script = (
        "import os; os.fsync = lambda descriptor: os._exit(9)\n"
        "from judgec.judges_library import search; search.add(search.find('next').bundle, 'mine')"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    cli("library", "verify")
    assert cli("library", "add", "next", "--name", "mine").stdout == "mine@2\n"


@pytest.mark.parametrize("name", ["../up", "a/b", "", ".", "UPPER", "a@1"])
def test_names_stay_inside_the_library(name):
    with pytest.raises(judgec.JudgecError, match="cannot be a library name"):
        search.add(constant(0.1), name)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("programs/a_1.py", "programs/../../x.py", "plain name"),
        ("programs/a_1.py", "/etc/x.py", "plain name"),
        ('"weight": 1.0', '"weight": -1', "0 or more"),
        ('"weight": 1.0', '"weight": NaN', "0 or more"),
        ('"weight": 1.0', '"wieght": 1', "unknown field"),
        ('"proxy"', '"guess"', "exact, proxy or llm"),
        ('"format": 2', '"format": 99', "newer judgec"),
        ('"criteria": [', '"criteria": [,', r"judge.json, line \d"),
    ],
)
def test_a_manifest_edited_by_hand_is_checked(tmp_path, old, new, message):
    write_folder(constant(0.1), tmp_path / "judge")
    manifest = tmp_path / "judge" / "judge.json"
    manifest.write_text(manifest.read_text().replace(old, new))
    with pytest.raises(judgec.JudgecError, match=message):
        judgec.load("judge")


def test_a_link_cannot_reach_outside_the_folder(tmp_path):
    write_folder(constant(0.1), tmp_path / "judge")
    (tmp_path / "judge/programs/a_1.py").rename(tmp_path / "outside.py")
    (tmp_path / "judge/programs/a_1.py").symlink_to(tmp_path / "outside.py")
    with pytest.raises(judgec.JudgecError, match="leaves the judge's folder"):
        judgec.load("judge")


def test_writing_keeps_what_is_not_the_judges(tmp_path):
    write_folder(bundle_of(old=program("1")), tmp_path / "judge")
    (tmp_path / "judge/notes.txt").write_text("mine")
    write_folder(constant(0.1), tmp_path / "judge")
    assert {path.name for path in (tmp_path / "judge").rglob("*.*")} == {"judge.json", "a_1.py", "notes.txt"}
    with pytest.raises(judgec.JudgecError, match="is not a judge"):
        write_folder(constant(0.1), tmp_path)


def test_another_kit_version_reruns_the_examples(tmp_path):
    write_folder(constant(0.1), tmp_path / "judge")
    manifest = tmp_path / "judge" / "judge.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"kit": 0}))
    with pytest.warns(judgec.JudgecWarning, match="made with kit 0.*examples still pass"):
        judgec.load("judge")


def test_diff_shows_source_and_verdicts_and_a_result_leads_to_its_judge(tmp_path):
    search.add(bundle_of(a=program("1 / len(case.response)")), "mine")
    search.add(bundle_of(a=program("1 - 1 / len(case.response)"), b=[]), "mine")
    rows = write_rows(tmp_path / "rows.jsonl", [{"response_a": "a", "response_b": text} for text in ("a", "bb")])
    diff = json.loads(cli("diff", "mine@1", "mine@2", "--data", rows, "--json").stdout)
    assert [(row["id"], row["before"], row["after"]) for row in diff["rows"]] == [(2, "a", "b")]
    assert [change["name"] for change in diff["criteria"]] == ["b"]
    assert "+    return 1 - 1 / len" in cli("diff", "mine@1", "mine@2").stdout
    stamp = json.loads(cli("run", "mine@1", rows).stdout.splitlines()[0])["judge_hash"]
    assert "mine@1" in cli("library", "show", stamp).stdout
