"""The plumbing of a compile, against a scripted model."""

import json

import pytest
from support.judges import cli, program
from support.scripted_server import completion, scripted_server

import judgec

RUBRIC = "- Sounds calm and is true\n- Under 50 words\n"
PLAN = [
    {"requirement": 1, "id": "calm", "text": "Sounds calm", "kind": "proxy"},
    {"requirement": 1, "id": "true", "text": "Is true", "kind": "llm"},
]
PAIRS = [
    {"prompt": f"Question {n}", "good": f"Item {n} is here.", "bad": f"Item {n} is HERE{'!' * n}"} for n in range(1, 7)
]
RIGHT = program("1 / (1 + case.response.count('!')) if case.response else 0.0", top='"""Few exclamations."""')
ALSO_RIGHT = program("float(bool(case.response) and not any(map(str.isupper, case.response.split())))")
WRONG = {
    "B208": program("min(1, case.response.count('!') / 3)"),
    "B205": program("0.5 + 0 * len(case.response)"),
    "S101": program("len(open(case.response).read())"),
    "B201": program("1 / (1 + case.response.count('!')) + 0 / len(case.response)"),
    "S102": program("try:\n    return 1 / (1 + case.response.count('!'))\nexcept Exception:\n    return 0.5"),
}


def fenced(*sources):
    return "\n".join(f"```python\n{source}```" for source in sources)


def model(programs, repair=None, plan=PLAN):
    def script(call):
        if call.text.startswith("You plan"):
            return json.dumps({"criteria": plan})
        if call.text.startswith("You write test cases"):
            return json.dumps({"examples": PAIRS})
        return fenced(repair or programs[-1]) if "was tested" in call.last else fenced(*programs)

    return script


@pytest.fixture
def compile_with(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    (tmp_path / "rubric.md").write_text(RUBRIC)

    def run(server, *options, status=0):
        arguments = (tmp_path / "rubric.md", "-o", tmp_path / "judge", "--model", "m", "--base-url", server.url)
        result = cli("compile", *arguments, *options, status=status)
        return result, None if status else judgec.load(tmp_path / "judge")

    return run


def test_a_compile_plans_tests_and_records(compile_with):
    with scripted_server(model([RIGHT, ALSO_RIGHT])) as server:
        result, judge = compile_with(server)
        calls = len(server.calls)
        assert compile_with(server, "--fresh")[1].hash == judge.hash
        assert len(server.calls) == calls
    assert [(each.id, each.kind, len(each.programs)) for each in judge.manifest.criteria] == [
        ("calm", "proxy", 2),
        ("true", "llm", 0),
        ("under_50_words", "exact", 1),
    ]
    assert judge.score("Fine.").criteria == {"calm": 1, "true": None, "under_50_words": 1}
    assert sum(test.criterion == "calm" for test in judge.bundle.tests) == 12
    assert (judge.manifest.provenance["model"], judge.manifest.programs[0].author) == ("m", "model:m")
    assert "sk-secret" not in str(judge.bundle.files)
    assert "tokens" in result.stderr
    assert "Question 6" not in next(call.last for call in server.calls if "Write 3 programs" in call.last)


@pytest.mark.parametrize("code", WRONG)
def test_a_wrong_program_goes_back_with_its_diagnosis(compile_with, code):
    with scripted_server(model([WRONG[code]], repair=RIGHT)) as server:
        _, judge = compile_with(server)
    assert code in server.calls[-1].last
    assert judge.bundle.sources["programs/calm.py"] == RIGHT
    assert judge.manifest.provenance["synthesis"]["calm"] == {"accepted": 0, "repaired": 1, "rejected": 0}


def test_repairs_are_bounded_and_nothing_stands_in(compile_with):
    with scripted_server(model([WRONG["B208"]])) as server:
        result, judge = compile_with(server)
    assert sum("was tested" in call.last for call in server.calls) == 2
    assert judge.score("Fine.").criteria["calm"] is None
    assert "2 of 3 criteria will abstain" in result.stderr


def test_a_behavioural_duplicate_is_rejected(compile_with):
    with scripted_server(model([RIGHT, RIGHT.replace("1 / (1 +", "1 / (2 +")])) as server:
        result, judge = compile_with(server)
    assert len(judge.manifest.criteria[0].programs) == 1
    assert "B207" in result.stderr


def test_gaming_is_fed_into_repair(compile_with):
    gameable = program("1 / (1 + case.response.count('!'))")
    with scripted_server(model([gameable], repair=RIGHT)) as server:
        _, judge = compile_with(server)
    assert "G301: With empty answer" in server.calls[-1].last
    assert judge.bundle.sources["programs/calm.py"] == RIGHT


def test_a_cap_stops_the_compile_and_a_rerun_pays_only_for_the_rest(compile_with, tmp_path):
    with scripted_server(model([RIGHT])) as server:
        compile_with(server, "--max-calls", "2", status=2)
        assert not (tmp_path / "judge").exists()
        compile_with(server)
    assert len({call.text for call in server.calls}) == len(server.calls) == 4


def test_a_changed_rubric_reuses_unchanged_criteria(compile_with, tmp_path):
    with scripted_server(model([RIGHT])) as server:
        compile_with(server)
    (tmp_path / "rubric.md").write_text(RUBRIC.replace("50", "9"))
    assert "reused" in cli("compile", tmp_path / "rubric.md", "-o", tmp_path / "judge").stdout
    judge = judgec.load(tmp_path / "judge")
    assert judge.score("word " * 20).criteria == {"calm": 1, "true": None, "under_9_words": 0}
    assert not (tmp_path / "judge/programs/under_50_words.py").exists()


@pytest.mark.parametrize("reply", ["no idea", completion(None, refusal="no"), completion("{", "length")], ids=range(3))
def test_a_useless_model_drops_no_requirement(compile_with, reply):
    with scripted_server(lambda call: reply) as server:
        result, judge = compile_with(server)
    assert "did not plan 1 of 1" in result.stderr
    assert "true" in " ".join(criterion.text for criterion in judge.manifest.criteria)
    assert [entry.author for entry in judge.manifest.programs] == ["grammar"]


def test_files_backend_waits_and_continues(tmp_path):
    from support.scripted_server import Call

    arguments = ("compile", RUBRIC.replace("- ", "* "), "-o", tmp_path / "judge", "--model", f"files:{tmp_path}/batch")
    for number in (1, 2, 3):
        cli(*arguments, status=3)
        requests = map(json.loads, (tmp_path / f"batch/requests-{number}.jsonl").read_text().splitlines())
        replies = [
            {
                "custom_id": each["custom_id"],
                "response": {"status_code": 200, "body": completion(model([RIGHT])(Call(each["body"])))},
            }
            for each in requests
        ]
        (tmp_path / f"batch/replies-{number}.jsonl").write_text("\n".join(map(json.dumps, replies)))
    cli(*arguments)
    assert str(tmp_path) not in (tmp_path / "judge/judge.json").read_text()


@pytest.mark.parametrize(("written", "programs"), [(3, 1), (2, 0)])
def test_the_rubrics_own_examples_serve_when_the_model_writes_none(compile_with, tmp_path, written, programs):
    examples = "".join(f"  - Good: {pair['good']}\n  - Bad: {pair['bad']}\n" for pair in PAIRS[:written])
    (tmp_path / "rubric.md").write_text(f"- Sounds calm\n{examples}")
    capable = model([RIGHT], plan=PLAN[:1])
    with scripted_server(lambda call: "No." if call.text.startswith("You write test") else capable(call)) as server:
        _, judge = compile_with(server)
    assert len(judge.manifest.programs) == programs
