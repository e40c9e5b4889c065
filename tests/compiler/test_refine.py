import json

import pytest
from support.llm_modes import against, analyst, fenced, judgec, make_judge, pair, scripted, write_rows
from support.scripted_server import answer_files, scripted_server

from judgec import load

HELPFUL, USELESS = 'Does not contain the word "lorem"', 'Does not contain the word "zebra"'
PROPOSED = [{"name": "short", "text": HELPFUL}, {"name": "zebra", "text": USELESS}]


def coach(call, proposed=PROPOSED):
    """The grammar writes the programs, so this has only to analyse, propose, and give examples."""
    if fenced(call, "faults"):
        return json.dumps({"criteria": proposed})
    if criterion := fenced(call, "criterion"):
        word = criterion[0].split('"')[1]
        return json.dumps({"examples": [{"good": f"Item {n}.", "bad": f"Item {n} {word}."} for n in range(4)]})
    return analyst(call)


@pytest.fixture
def judge(tmp_path):
    return make_judge(tmp_path / "judge", ("short", "1 - len(text) / 1000", {"kind": "proxy"}))


@pytest.fixture
def pairs(tmp_path):
    rows = [pair(f"fine answer to {n}", f"lorem {n}", label="a", prompt=f"question {n}") for n in range(45)]
    swapped = [
        pair(f"lorem ipsum {n}", f"fine and full answer {n}", label="b", prompt=f"question {n}") for n in range(45)
    ]
    return write_rows(tmp_path / "pairs.jsonl", rows + swapped)


def singles(tmp_path):
    rows = [{"prompt": f"q{n}", "response": ("fine answer", "lorem")[n % 2], "stars": (5, 1)[n % 2]} for n in range(60)]
    return write_rows(tmp_path / "singles.jsonl", rows)


def criteria_of(judge):
    with load(judge) as loaded:
        return [(criterion.id, criterion.text) for criterion in loaded.manifest.criteria]


def test_only_what_helps_is_kept_and_the_issue_is_then_caught_for_free(judge, pairs, tmp_path):
    with scripted_server(coach) as server:
        dry = against(server, "refine", judge, pairs, "--dry-run")
        ran = against(server, "refine", judge, pairs, "-o", tmp_path / "new")
    assert not dry.calls and len(ran.calls) <= int(dry.out.split("up to ")[1].split()[0])
    assert criteria_of(tmp_path / "new") == [("short", "It is short."), ("short_2", HELPFUL)]
    assert "+100.0" in ran.out and "dropped: it does not help" in ran.out and "programs/short_2.py" in ran.out
    with load(tmp_path / "new") as new:
        assert new.compare("a fine and long answer", "lorem").winner == "a"
        assert {test.criterion for test in new.bundle.tests} == {"short_2"}
        assert len(new.bundle.fitted_on) == 34
    assert criteria_of(judge) == [("short", "It is short.")]


def test_the_model_sees_only_the_teaching_prompts(judge, pairs):
    ran = scripted(coach, "refine", judge, pairs)
    shown = " ".join(call.text for call in ran.calls)
    assert sum(f"question {n}\n" in shown or f'question {n}"' in shown for n in range(45)) == 20
    assert len(criteria_of("made@1")) == 2


def test_nothing_is_written_when_nothing_helps(judge, pairs, tmp_path):
    ran = scripted(lambda call: coach(call, PROPOSED[1:]), "refine", judge, pairs, "-o", tmp_path / "new")
    assert (ran.code, (tmp_path / "new").exists()) == (0, False)


def test_ratings_can_be_the_labels(judge, tmp_path):
    scripted(coach, "refine", judge, singles(tmp_path), "--target", "stars", "-o", tmp_path / "new")
    assert criteria_of(tmp_path / "new")[1:] == [("short_2", HELPFUL)]


def test_an_issues_report_can_stand_for_both_the_mistakes_and_the_labels(judge, tmp_path):
    scripted(analyst, "issues", singles(tmp_path), "-o", tmp_path / "issues.json")
    ran = scripted(
        coach, "refine", judge, singles(tmp_path), "--issues", tmp_path / "issues.json", "-o", tmp_path / "new"
    )
    assert criteria_of(tmp_path / "new")[1:] == [("short_2", HELPFUL)]
    assert not any(fenced(call, "response") for call in ran.calls) and "these same rows" in ran.err


def test_it_continues_through_files_and_past_a_cap(judge, pairs, tmp_path):
    arguments = ("refine", judge, pairs, "-o", tmp_path / "new", "--model", f"files:{tmp_path / 'batch'}")
    while (ran := judgec(*arguments, "--max-calls", 10)).code == 3:
        answer_files(tmp_path / "batch", coach)
    assert ran.code == 2 and "--max-calls 10" in ran.err
    while judgec(*arguments).code == 3:
        answer_files(tmp_path / "batch", coach)
    assert len(criteria_of(tmp_path / "new")) == 2


def test_what_cannot_work_is_refused_before_any_call(judge, pairs, tmp_path):
    few = write_rows(tmp_path / "few.jsonl", [pair("a", "b", label="a")] * 100)
    for arguments, message in (
        ((singles(tmp_path),), "no labels"),
        ((few,), "too few"),
        ((pairs, "-o", judge), "overwrite"),
    ):
        ran = scripted(coach, "refine", judge, *arguments)
        assert (ran.code, ran.calls) == (2, []) and message in ran.err
