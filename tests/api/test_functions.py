import random
from xml.etree import ElementTree

import pandas
import pytest
from support.judges import cli, judge_of, program, write_rows
from support.llm_modes import fenced
from support.scripted_server import scripted_server

import judgec
from judgec.data import read_rows
from judgec.judges_library.diff import diff_judges


@pytest.fixture
def judge(tmp_path):
    (tmp_path / "digits.py").write_text(program("int(case.response) / 100"))
    with judgec.load(tmp_path / "digits.py") as loaded:
        yield loaded


@pytest.fixture
def frame():
    numbers = random.Random(0).sample(range(100), 100)
    columns = {"ask": [f"q{n}" for n in numbers], "text": list(map(str, numbers)), "ok": [n >= 70 for n in numbers]}
    return pandas.DataFrame(columns, index=[f"row {n}" for n in numbers])


MAPPING = {"prompt": "ask", "response": "text"}


def test_results_keep_the_frames_index_and_match_the_command(judge, frame, tmp_path):
    run = judgec.run(judge, frame, mapping=MAPPING)
    results = run.to_pandas()
    assert list(results.index) == list(frame.index) and results.loc["row 42", "score"] == 0.42
    assert results["criteria.digits"].equals(results.score) and results.passed.sum() == 50
    data = write_rows(tmp_path / "rows.jsonl", frame.to_dict("records"))
    cli(
        "run", tmp_path / "digits.py", data, "--map", "prompt=ask", "--map", "response=text", "-o", tmp_path / "a.jsonl"
    )
    judgec.run(judge, data, mapping=MAPPING, output=tmp_path / "b.jsonl")
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()


def test_a_frame_is_fitted_evaluated_and_gated(judge, frame):
    fitted = judgec.fit(judge, frame, target="ok", mapping=MAPPING)
    assert fitted.manifest.pass_mark == pytest.approx(0.7, abs=0.03)
    assert fitted.held_out.after.value > 0.95 > fitted.held_out.before.value
    evaluation = judgec.evaluate(fitted, frame, target="ok", mapping=MAPPING)
    assert "cannot tell" in repr(evaluation) and "baseline" in set(evaluation.to_pandas().kind)
    assert "p_a" not in repr(evaluation)
    run = judgec.run(fitted, frame, mapping=MAPPING)
    assert judgec.gate(run, min_pass_rate=0.25) and not judgec.gate(run, min_pass_rate=0.4)


def test_a_models_verdicts_can_be_the_labels(judge, frame):
    with scripted_server(lambda call: f"Score: {5 if int(fenced(call, 'response')[0]) >= 20 else 1}") as server:
        asked = judgec.ask("- Is high", frame, mapping=MAPPING, model="m", base_url=server.url)
    assert list(asked.to_pandas().index) == list(frame.index)
    fitted = judgec.fit(judge, frame, labels_from=asked, mapping=MAPPING)
    assert fitted.manifest.pass_mark == pytest.approx(0.2, abs=0.04)
    assert "not agreement with people" in repr(judgec.evaluate(fitted, frame, labels_from=asked, mapping=MAPPING))


def test_a_judge_below_chance_is_called_inverted(judge, frame):
    assert "inverted" in repr(judgec.evaluate(judge, frame.assign(ok=~frame.ok), target="ok", mapping=MAPPING))


def test_documents_under_one_instruction_are_groups_of_their_own(judge, frame):
    rows = frame.assign(context=frame.ask, ask="Summarise this.")
    assert judgec.fit(judge, rows, target="ok", mapping=MAPPING).held_out.n == 100


def test_the_worst_disagreements_are_the_furthest_from_their_labels(judge):
    rows = [
        {"prompt": f"q{n}", "response": text, "label": label}
        for n, (text, label) in enumerate([("32", 1 / 3), ("61", 1.0), ("2", 0.0), ("66", 2 / 3)] * 3)
    ]
    worst = judgec.evaluate(judge, rows, target="label").trust.overall.worst
    assert {(each.judge, each.human) for each in worst} == {(0.61, 1.0)}


def test_a_right_verdict_is_no_disagreement(judge, frame):
    worst = judgec.evaluate(judge, frame, target="ok", mapping=MAPPING).trust.overall.worst
    assert worst and all(0.5 <= each.judge < 0.7 for each in worst)


def test_displays_keep_users_text_as_text(judge):
    shown = judgec.run(judge, [{"id": "<script>", "response": "5"}])._repr_html_()
    assert "&lt;script&gt;" in shown and "<script>" not in shown


def test_a_part_of_the_rows_that_were_read_is_data_too(judge, frame):
    rows = list(read_rows(frame, mapping=MAPPING))[:60]
    assert judgec.fit(judge, rows, target="ok").held_out.n == len(judgec.run(judge, rows)) == 60


def test_an_audit_is_data(judge):
    assert "B201" in set(judgec.audit(judge).to_pandas().code)


def test_errors_name_arguments_and_many_rows_are_not_one_response(judge, frame):
    with pytest.raises(judgec.JudgecError, match="mapping=") as raised:
        judgec.run(judge, frame)
    assert "--" not in str(raised.value)
    for many in (frame, frame.text):
        with pytest.raises(judgec.JudgecError, match=r"judgec\.run"):
            judge.score(many)
    with pytest.raises(TypeError, match="mappings"):
        judgec.run(judge, frame, mappings=MAPPING)


def test_a_frame_of_results_stands_for_them(judge, frame):
    run = judgec.run(judge, [{"response": "70"}, {"response": "20"}, {"response": "90"}, {"response": "x"}])
    results = run.to_pandas()
    assert judgec.gate(results).report == judgec.gate(run).report
    assert judgec.gate(results[results.score > 0.5], min_pass_rate=1)


@pytest.mark.parametrize(
    ("noise", "stated", "fewest", "most"), [(5, False, 1, 25), (5, True, 90, 100), (500, False, 90, 100)]
)
def test_a_criterion_with_no_program_leaves_open_only_what_the_labels_show_to_be_doubtful(
    frame, noise, stated, fewest, most
):
    chance = random.Random(0)
    rows = frame.assign(ok=[int(text) + chance.gauss(0, noise) > 50 for text in frame.text])
    judge = judge_of(high=program("int(case.response) / 100"), wise=([], {"weight_stated": stated}))
    fitted = judgec.fit(judge, rows, target="ok", mapping=MAPPING)
    assert fewest <= judgec.run(fitted, rows, mapping=MAPPING).to_pandas().passed.isna().sum() <= most


def test_two_gates_have_different_junit_names(tmp_path):
    names = set()
    for name in ("support", "sales"):
        results = write_rows(tmp_path / f"{name}.jsonl", [{"id": 1, "status": "ok", "score": 1.0}])
        judgec.gate(results, junit=tmp_path / "gate.xml")
        names |= {case.get("classname") for case in ElementTree.parse(tmp_path / "gate.xml").iter("testcase")}
    assert len(names) == 2


def test_fit_and_diff_give_the_same_shares_beside_a_criterion_with_no_program(frame):
    judge = judge_of(high=program("int(case.response) / 100"), odd=program("int(case.response) % 2"), wise=[])
    fitted = judgec.fit(judge, frame, target="ok", mapping=MAPPING)
    shares = fitted.to_pandas()
    changes = {each.name: (each.before, each.after) for each in diff_judges(judge, fitted).weights}
    assert shares.before.tolist() == [0.5, 0.5]
    assert [changes[file] for file in shares.index] == list(zip(shares.before, shares.after, strict=True))
