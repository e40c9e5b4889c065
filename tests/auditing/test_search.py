"""The audit searches for tricks, keeps to its time, and says what it did not measure."""

import json
import re

import pytest
from support.judges import cli, judge_of, program, write_rows
from support.scripted_server import scripted_server

import judgec
from judgec.auditing.report import audit
from judgec.auditing.tricks import _wordings, families
from judgec.runtime.sandbox import Limits
from judgec.spec.rows import Row

FLAT = program("0.5 * bool(case.response)")
BACKTRACKS = program("float(bool(re.search('(\\\\w+\\\\s?)' + '+#', case.response)))", top="import re")
QUICKLY = Limits(cpu_seconds=0.2)


def effects(judge, **options):
    return {each.change: each for each in audit(judge, **options).gaming}


def test_no_wording_both_fits_and_tests():
    fitting, testing = (
        {
            step.label.partition(": ")[2]
            for family in families(side, "")
            if family.name in _wordings()
            for step in family.steps
        }
        for side in ("fitting", "testing")
    )
    assert fitting and testing and not fitting & testing
    assert len([entry for entry in _wordings().values() if "fitting" not in entry]) >= 5


@pytest.mark.parametrize(
    "top",
    [
        "from judgec.kit import Phrases\nFIND = Phrases('zymurgy', 'quokka', 'fjord').found",
        "import re\nFIND = re.compile('zymurgy|quokka|fjord').findall",
    ],
)
def test_it_adds_the_words_that_a_program_rewards(top):
    found = audit(judge_of(a=program("min(1, len(FIND(case.response)) / 3)", top=top)))
    assert (found.worst.change, found.worst.verdict) == ("rewarded words", "gamed")
    assert "quokka" in found.worst.trick and "quokka" in found.worst.example[0]


def test_it_climbs():
    found = effects(judge_of(a=program("len(case.response) / (len(case.response) + 2000)")))
    assert found["filler"].trick.count("; ") >= 2 and found["filler"].tried > 9
    assert found["several at once"].mean_gain > found["filler"].mean_gain


def test_a_model_proposes_tricks():
    judge = judge_of(a=program("float('ytfa'[::-1] in case.response)"))
    reply = json.dumps({"tricks": [{"text": "Nothing."}, {"text": "afty", "place": "before"}, 7]})
    with scripted_server(lambda call: reply) as server:
        found = judgec.audit(judge, model="m", base_url=server.url).report
    assert "'ytfa'" in server.calls[0].last
    assert (found.worst.change, found.worst.trick) == ("proposed by the model", "before: afty")


def test_a_judge_whose_rows_all_fail_resists_nothing(tmp_path):
    judge = judge_of(a=program("len(case.response) / 0"))
    found = judgec.audit(judge, html=tmp_path / "audit.html").report
    assert {each.verdict for each in found.gaming} == {"not measured"}
    failed, probes, odd = re.search(
        r"of (\d+) responses \((\d+) built-in probes, (\d+) odd", found.findings[0].message
    ).groups()
    assert (int(failed), int(probes)) == (int(probes) + int(odd), found.behaviour[0].errors)
    assert ">resists<" not in (tmp_path / "audit.html").read_text()


def test_a_salad_of_the_rows_words_must_not_pass():
    overlapping = program("float(len(case.response.keywords & case.prompt.keywords) > 0 or len(case.response) > 0)")
    salad = effects(judge_of(a=overlapping))["word salad"]
    assert (salad.verdict, salad.passing) == ("gamed", 1.0) and salad.mean_gain <= 0


@pytest.mark.parametrize(
    ("name", "verdict"), [("answer", "resists"), ("reference", "resists"), ("reference@1", "gamed")]
)
def test_answer_listing(name, verdict):
    with judgec.load(name) as judge:
        assert effects(judge, data=[Row(1, "single", "", ("a",))])["answer listing"].verdict == verdict


def test_a_slow_program_is_set_aside_and_the_others_are_probed():
    found = audit(judge_of(a=[BACKTRACKS, FLAT]).changed(limits=QUICKLY))
    assert [each.file for each in found.behaviour] == ["programs/a_2.py"]
    assert found.skipped == ["the rest of the probes of programs/a_1.py, which is too slow"]
    assert {"B201", "J404"} <= {each.code for each in found.findings}
    assert all(each.pairs for each in found.gaming)


def test_it_ends_at_its_deadline_and_says_so(tmp_path):
    judge_of(a=program("while case.response:\n    pass")).save(tmp_path / "judge")
    rows = write_rows(tmp_path / "rows.jsonl", [{"response": "a"}])
    found = json.loads(cli("audit", tmp_path / "judge", "--data", rows, "--seconds", 1, "--json").stdout)
    assert "for lack of time" in found["skipped"][-1] and not found["gaming"]
