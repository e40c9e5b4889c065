"""What was written against 48af983, or stored with it, still works and gives the same scores."""

import importlib
import inspect
import json
import pickle
import shutil
from functools import reduce
from pathlib import Path

import pytest
from support.judges import cli

import judgec
from judgec.cli.main import main
from judgec.data import read_results
from judgec.judges_library.search import find

RELEASE = Path(__file__).with_name("48af983")
NAMES, FLAGS, BUNDLED = (json.loads((RELEASE / f"{name}.json").read_text()) for name in ("names", "flags", "bundled"))
HOSTS = ("autoevals", "deepeval", "dspy", "inspect_ai")


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch, isolated_user):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "stored"))
    monkeypatch.setenv("JUDGEC_HOME", "home")


def assert_holds_the_released_fields(now, released):
    then = list(read_results(released))
    assert [{key: row[key] for key in old} for row, old in zip(read_results(now), then, strict=True)] == then


@pytest.mark.parametrize("module_name", sorted({name.partition(":")[0] for name in NAMES}))
def test_every_public_name_keeps_its_parameters_in_order(module_name):
    if (host := module_name.rpartition(".")[2]) in HOSTS:
        pytest.importorskip(host)
    module = importlib.import_module(module_name)
    for name, released in NAMES.items():
        if name.startswith(f"{module_name}:"):
            value = reduce(getattr, name.partition(":")[2].split("."), module)
            now = inspect.signature(value).parameters if released else {}
            assert set(released) <= set(now), name
            positional = [each for each in now if now[each].kind == inspect.Parameter.POSITIONAL_OR_KEYWORD]
            assert positional[: len(released)] == released[: len(positional)], name


@pytest.mark.parametrize("name", FLAGS)
def test_every_command_keeps_its_flags(name):
    command = reduce(lambda group, word: group.get_command(None, word), name.split(), main)
    assert set(FLAGS[name]) <= {flag for each in command.params for flag in each.opts}


@pytest.mark.parametrize("label", BUNDLED)
def test_a_bundled_version_keeps_its_hash_and_scores(label):
    with judgec.load(label) as judge:
        assert judge.hash == BUNDLED[label]["sha256"]
        assert [result.score for _, result in judge.run("singles.jsonl")] == BUNDLED[label]["scores"]


@pytest.mark.parametrize(
    ("judge", "data", "results"),
    [("compiled", "singles", "compiled"), ("fitted", "pairs", "fitted"), ("brief@1", "singles", "brief")],
)
def test_a_stored_judge_gives_the_same_results(judge, data, results):
    ran = cli("run", judge, f"{data}.jsonl", "-o", "now.jsonl")
    assert_holds_the_released_fields("now.jsonl", f"results/{results}.jsonl")
    assert "stale" not in ran.output and "made with kit" not in ran.output


def test_the_library_verifies_and_takes_the_next_version():
    cli("library", "verify", "brief@1")
    assert "brief@2" in cli("library", "add", "compiled", "--name", "brief").output
    assert find("brief@2").bundle.hash == find("compiled").bundle.hash


def test_a_pickled_judge_gives_the_same_verdicts():
    with pickle.loads(Path("judge.pickle").read_bytes()) as judge:
        now = [(judge.hash[:16], result.winner, result.p_a) for _, result in judge.run("pairs.jsonl")]
    assert now == [(row["judge_hash"], row["winner"], row["p_a"]) for row in read_results("results/fitted.jsonl")]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "parquet"])
def test_results_are_read_gated_and_evaluated(suffix):
    results = f"results/compiled.{suffix}"
    assert list(read_results(results)) == list(map(json.loads, Path("results/compiled.jsonl").read_text().splitlines()))
    cli("gate", results, "--min-score", 0.3)
    cli("gate", results, "--min-score", 0.95, status=1)
    assert "+0.000" in cli("gate", "compiled", "singles.jsonl", "--baseline", results).output
    recorded, live = (
        json.loads(cli("eval", *source, "singles.jsonl", "--target", "passed", "--json").stdout)["overall"]["estimate"]
        for source in (("--results", results), ("compiled",))
    )
    assert recorded == live


def test_cached_replies_answer_without_a_call():
    model = ("--model", "scripted", "--base-url", "http://127.0.0.1:18431/v1", "--max-calls", 0)
    cli("ask", "rubric.md", "singles.jsonl", *model, "-o", "now.jsonl")
    assert_holds_the_released_fields("now.jsonl", "results/asked.jsonl")


@pytest.mark.parametrize("labels", [["pairs.labels.jsonl"], ["pairs.jsonl", "--labels-from", "pairs.labels.jsonl"]])
def test_the_studios_labels_fit_the_same_weights(labels):
    cli("fit", "compiled", *labels, "-o", "again")
    again, released = (find(name).bundle.manifest for name in ("again", "fitted"))
    assert [each.weight for each in again.criteria] == pytest.approx(
        [each.weight for each in released.criteria], rel=1e-3
    )


def test_preference_data_is_written_the_same():
    cli("label", "fitted", "pairs.jsonl", "--min-confidence", 0.5, "-o", "now.jsonl")
    assert_holds_the_released_fields("now.jsonl", "preferences.jsonl")


def test_an_interrupted_run_goes_on():
    assert "after 3 rows" in cli("run", "compiled", "singles.jsonl", "-o", "interrupted.jsonl", "--resume").output
    assert_holds_the_released_fields("interrupted.jsonl", "results/compiled.jsonl")
    cli("run", "compiled", "singles.jsonl", "-o", "whole.jsonl")
    assert Path("interrupted.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
