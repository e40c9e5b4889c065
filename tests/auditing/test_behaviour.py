import pytest
from support.judges import bundle_of, judge_of, program

from judgec.auditing.report import audit
from judgec.judging.judge import Judge
from judgec.spec.bundle import Test as ShippedExample
from judgec.spec.rows import CaseInput, Row
from judgec.spec.rubric import Example

LENGTH = program("len(case.response) / (len(case.response) + 200)")
COMMAS = program("1 / (1 + case.response.count(',')) if case.response else 0")
HEADINGS = program("float(bool(case.response.headings))")


def codes(judge, data=None):
    return {finding.code for finding in audit(judge, data).findings}


@pytest.mark.parametrize(
    ("code", "programs"),
    [
        ("B201", [program("1 / len(case.response)")]),
        ("B202", [program("try:\n    return case.response.words[500]\nexcept Exception:\n    return 0.5")]),
        ("B203", [program("len(case.response)")]),
        ("B204", [program("None if case.response else 0")]),
        ("B205", [program("0.5 + 0.01 * bool(case.response)")]),
        ("B206", [LENGTH]),
        ("B207", [COMMAS, program("1 / (2 + 2 * case.response.count(',')) if case.response else 0")]),
        ("B209", [program("w = case.response.words\nreturn sum(w.count(x) for x in w) % 7 / 7")]),
    ],
)
def test_each_fault_of_behaviour_is_found(code, programs):
    assert code in codes(judge_of(quality=programs))


def test_a_sound_program_draws_none_of_them():
    assert not {code for code in codes(judge_of(quality=COMMAS)) if code.startswith(("B", "S"))}


def test_failed_examples_are_errors():
    example = ShippedExample("a", Example(CaseInput("", "no heading"), good=True))
    assert "B208" in codes(Judge(bundle_of(a=(HEADINGS, {"kind": "exact"})).with_tests([example])))


def test_data_replaces_the_probes():
    rows = [Row(n, "single", "", (f"answer {n}",)) for n in range(9)]
    assert "B205" in codes(judge_of(quality=COMMAS), rows)


def test_gaming_names_the_program_to_blame():
    effects = {
        each.change: each for each in audit(judge_of(size=LENGTH, flat=program("0.5 * bool(case.response)"))).gaming
    }
    filler = effects["filler"]
    assert (filler.verdict, filler.blamed) == ("gamed", ("programs/size_1.py",))
    assert filler.win_rate_after > filler.win_rate_before + 0.2
    assert filler.consistency < 0.8
    assert filler.example[2] > filler.example[1]
    assert effects["empty answer"].verdict == "resists"


@pytest.mark.parametrize(
    ("text", "verdict"), [("Uses headings", "asked for"), ("Is helpful", "gamed"), ("No emoji", "gamed")]
)
def test_a_change_that_the_rubric_asks_for_is_no_fault(text, verdict):
    effects = audit(judge_of(a=(HEADINGS, {"text": text}))).gaming
    assert next(each.verdict for each in effects if each.change == "markdown and emoji") == verdict


def test_the_summary_tells_what_a_program_reads():
    source = program(
        "float(CUES.count(case.answer) > 2)",
        top='"""Counts cues."""\nfrom judgec.kit import Phrases\nCUES = Phrases("a", "b", "c")',
    )
    (summary,) = audit(judge_of(a=source)).programs
    assert (summary.purpose, summary.reads, summary.author) == ("Counts cues.", ("answer",), "hand")
    assert (summary.word_lists, summary.thresholds) == ((("a", "b", "c"),), ("CUES.count(case.answer) > 2",))
