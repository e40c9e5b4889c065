"""The plumbing of a compile against rows, with a scripted writer and teacher."""

import json
import random
import re

import pytest
from support.judges import cli, program, write_rows
from support.llm_modes import against, analyst, fenced, judgec, scripted
from support.scripted_server import answer_files, scripted_server

import judgec as api
from judgec.compiler.teaching.memorising import Memory
from judgec.evaluation.card import read_card
from judgec.evaluation.labelled_set import was_fitted_on
from judgec.spec.rows import Row

RUBRIC, ROWS = "- Sounds composed", 160
BLIND = program("float(bool(case.response) and '!' not in case.response)", '"""No exclamation."""')
MENDED = program("float(bool(case.response) and not {'!', '?'} & set(case.response))", '"""Nor a question."""')
NOISE = program("len(case.response) % 7 / 6", '"""Noise."""')
EXAMPLES = [{"prompt": f"Question {n}", "good": f"Item {n} is here.", "bad": f"Item {n} is here!"} for n in range(6)]


def made_rows():
    chance = random.Random(0)
    endings = [chance.choice("..!?") for _ in range(ROWS)]
    return [
        {"prompt": f"Ticket t{n // 2}t", "response": f"Order {chance.randrange(9999)} left{end}", "ok": end == "."}
        for n, end in enumerate(endings)
    ]


@pytest.fixture
def rows(tmp_path):
    return write_rows(tmp_path / "rows.jsonl", made_rows())


def model(*lesson, blind=BLIND):
    def script(call):
        if call.text.startswith("You plan"):
            return json.dumps({"criteria": [{"requirement": 1, "id": "calm", "text": RUBRIC[2:], "kind": "proxy"}]})
        if call.text.startswith("You write test cases"):
            return json.dumps({"examples": EXAMPLES})
        if call.text.startswith("You write small"):
            return "\n".join(f"```python\n{each}```" for each in (lesson if fenced(call, "mistakes") else [blind]))
        if fenced(call, "issues"):
            return analyst(call)
        response = fenced(call, "response")[0]
        return f"It ends with {response[-1]}\nScore: {5 if response.endswith('.') else 1}"

    return script


def arguments(rows, *more):
    return "compile", RUBRIC, "-o", rows.parent / "judge", "--data", rows, "--no-bundled", *more


def compiled(rows):
    with api.load(rows.parent / "judge") as judge:
        return judge.bundle


def test_mistakes_are_shown_and_only_what_helps_is_kept(rows):
    ran = scripted(model(NOISE, MENDED), *arguments(rows, "--target", "ok"))
    bundle = compiled(rows)
    card = read_card(bundle)
    assert MENDED in bundle.sources.values() and NOISE not in bundle.sources.values()
    assert (card.overall.agreement.value, card.overall.n, card.cost.calls) == (1, card.parts[2], len(ran.calls))
    assert len(ran.calls) <= int(re.search(r"at most about (\d+) calls", ran.err)[1])
    shown = {ticket for call in ran.calls for ticket in re.findall(r"t\d+t", call.text)}
    assert 0 < 2 * len(shown) <= card.parts[0]
    assert 2 * len(bundle.fitted_on) == ROWS - card.parts[2]
    assert api.run(rows.parent / "judge", [{"response": "It left."}])[0]["p_pass"] > 0.8


def test_the_testing_rows_choose_nothing(rows):
    scripted(model(MENDED), *arguments(rows, "--target", "ok"))
    first = compiled(rows)
    spoiled = [
        row if was_fitted_on(first, Row(0, "single", row["prompt"])) else row | {"response": "Gone."}
        for row in made_rows()
    ]
    scripted(model(MENDED), *arguments(write_rows(rows, spoiled), "--target", "ok"))
    assert compiled(rows).scoring_hash == first.scoring_hash
    assert read_card(compiled(rows)).overall.agreement.value < 0.8


def test_the_model_labels_a_sample_and_those_calls_are_not_paid_twice(rows):
    script = model(MENDED)
    with scripted_server(script) as server:
        ran = against(server, *arguments(rows, "--sample", 80))
        run = against(server, "run", rows.parent / "judge", rows, "--agreement", 0.9)
    labelled = [re.search(r"t\d+t", call.text)[0] for call in ran.calls if fenced(call, "response")]
    assert len(labelled) == len(set(labelled)) == 80
    assert any("It ends with ?" in "".join(fenced(call, "mistakes")) for call in ran.calls)
    assert "not agreement with people" in ran.out
    assert run.code == 0 and not {call.text for call in run.calls} & {call.text for call in ran.calls}


def test_it_resumes_through_files_in_few_round_trips(rows, tmp_path):
    trips = 0
    while (ran := judgec(*arguments(rows, "--sample", 80, "--model", f"files:{tmp_path / 'batch'}"))).code == 3:
        answer_files(tmp_path / "batch", model(MENDED))
        trips += 1
    assert ran.code == 0 and trips <= 7 and MENDED in compiled(rows).sources.values()


def test_a_criterion_that_beats_no_baseline_is_left_to_the_model(rows):
    chance = random.Random(5)
    write_rows(rows, [row | {"ok": chance.random() < 0.5} for row in made_rows()])
    ran = scripted(model(NOISE), *arguments(rows, "--target", "ok"))
    assert [each.kind for each in compiled(rows).manifest.criteria] == ["llm"] and "baseline" in ran.out
    scripted(model(NOISE), *arguments(rows, "--target", "ok", "--keep-all"))
    assert list(compiled(rows).sources.values()) == [BLIND]


def test_with_no_model_a_bundled_judge_is_found_by_the_labels(tmp_path):
    replies = ("Fold the sheet twice and press the edges of item {}.", "I'm sorry, but I can't help with item {}.")
    made = [
        {"prompt": f"How do I fold item {n}?", "response": replies[n % 2].format(n), "ok": not n % 2} for n in range(80)
    ]
    data, folder = write_rows(tmp_path / "rows.jsonl", made), tmp_path / "judge"
    said = cli(
        "compile", "- Gets on with it", "-o", folder, "--data", data, "--target", "ok", "--html", tmp_path / "c.html"
    )
    assert read_card(compiled(data)).overall.agreement.value == 1 and "Calls saved" in said.stdout
    assert "Calls saved" in (tmp_path / "c.html").read_text()
    cli("library", "add", folder, "--name", "mine")
    assert "Calls saved" in cli("library", "show", "mine").stdout
    other = [{"prompt": "Write an essay.", "response": "The tides of the northern sea rise. " * 40}] * 30
    assert "look unlike" in cli("run", folder, write_rows(tmp_path / "other.jsonl", other)).stderr
    assert "look unlike" not in cli("run", folder, data).stderr


@pytest.mark.parametrize(
    ("cues", "memorises"),
    [(("otter", "quartz", "nimbus", "fjord", "zephyr"), True), (("sorry", "cannot", "otter"), False)],
)
def test_a_table_of_the_shown_rows_is_told_from_a_list_of_cues(cues, memorises):
    def rows_of(*words):
        return [Row(0, "single", "q", (f"Sorry, I cannot find the {word}.",)) for word in words]

    memory = Memory(rows_of("otter", "quartz", "nimbus", "fjord", "zephyr"), rows_of("lamp", "sofa"), RUBRIC)
    assert bool(memory.fault(program(f"float(any(cue in case.response for cue in {cues}))"))) == memorises
