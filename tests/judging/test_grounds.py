"""Laws 6 and 7 of docs/design.md: knowing less never helps, and nothing given is silently dropped."""

import json
import warnings
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.judges import cli, program, write_rows
from support.llm_modes import judgec as command
from support.llm_modes import scripted

import judgec
from judgec.auditing.admission import Admission
from judgec.integrations.pytest import assert_passes
from judgec.integrations.rewards import reward
from judgec.integrations.trl import JudgeReward
from judgec.integrations.verl import compute_score
from judgec.judges_library.search import BUNDLED
from judgec.judging.combine import Combiner
from judgec.runtime.sandbox import Outcome
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry
from judgec.spec.rows import CaseInput

SCORES = st.sampled_from([0.0, 0.3, 0.5, 0.8, 1.0])
SUPPORT, INSULT = "- Under 80 words\n- Polite\n- Relevant\n", "Was geht mich das an, du Idiot?"
CONTEXT = "Delivery costs $3.50 and takes a week. Lamps have a one-year warranty."
REPLIES = st.lists(
    st.sampled_from(["Delivery costs $3.50.", "Delivery costs $90.", "It takes a week.", "Otters juggle pebbles."]),
    min_size=1,
    max_size=3,
).map(" ".join)


@st.composite
def manifests(draw):
    criteria = []
    for number in range(draw(st.integers(1, 4))):
        programs = tuple(
            ProgramEntry(f"programs/c{number}_{at}.py", tells_apart=True) for at in range(draw(st.integers(1, 2)))
        )
        role = draw(st.sampled_from([{}, {}, {"rule": True}, {"penalty": True}]))
        kind, weight = draw(st.sampled_from(["exact", "proxy"])), draw(st.sampled_from([0.5, 1.0, 3.0]))
        criteria.append(Criterion(f"c{number}", "A criterion.", kind, programs, weight=weight, **role))
    return Manifest("test", tuple(criteria))


@settings(max_examples=400)
@given(manifests(), st.none() | SCORES, st.data())
def test_6_a_program_that_cannot_tell_never_helps(manifest, mark, data):
    count, combiner = len(manifest.programs), Combiner(manifest, mark)
    scores = data.draw(st.lists(SCORES | st.none(), min_size=count, max_size=count))
    silenced = data.draw(st.sets(st.integers(0, count - 1), min_size=1))
    fewer = [None if at in silenced else score for at, score in enumerate(scores)]
    known, less = (combiner.score(Outcome(tuple(each), {}, {}, {}, {}, {})) for each in (scores, fewer))
    assert less.passed in (None, known.passed)
    assert known.passes() or not less.passes()
    assert reward(SimpleNamespace(combiner=combiner), less) <= reward(SimpleNamespace(combiner=combiner), known)


@pytest.fixture(scope="module", params=["grounded", "reference", "summary", "general"])
def bundled(request):
    assert BUNDLED.versions(request.param)
    with judgec.load(request.param) as judge:
        yield judge


@settings(max_examples=25)
@given(REPLIES, st.sampled_from(["context", "reference"]))
def test_6_taking_an_input_away_never_helps(bundled, response, name):
    case = CaseInput("What does delivery cost?", response, "It costs $3.50.", CONTEXT)
    known, less = bundled.score_cases([case, case._replace(**{name: ""})])
    assert known.passed or not less.passed
    assert reward(bundled, less) <= reward(bundled, known)


def test_6_a_program_that_pays_for_a_missing_input_is_not_admitted():
    cases = [
        CaseInput("q", text, "", CONTEXT) for text in ("Delivery costs $3.50.", "Otters juggle.", "It takes a week.")
    ]
    admission = Admission(Criterion("supported", "Is supported.", "exact"), (), cases)
    rest = "\nreturn float(bool(case.response.keywords) and case.response.keywords <= case.context.keywords)"
    top = "from judgec.kit import cannot_tell, not_applicable"
    faults = {
        answer: admission.trial(program(f"if not case.context:\n    return {answer}{rest}", top)).faults
        for answer in ("1.0", "not_applicable('none')", "cannot_tell('none')")
    }
    assert [any("context is left out" in each for each in own) for own in faults.values()] == [True, True, False]


NAMES = st.lists(st.sampled_from(["fact", "notes", "evidence_text", "zz"]), min_size=1, unique=True)


@settings(max_examples=10)
@given(NAMES)
def test_7_columns_are_named_when_an_input_is_missing(names):
    with pytest.warns(judgec.JudgecWarning) as caught:
        judgec.run("grounded", [{"prompt": "q", "response": "A week.", **dict.fromkeys(names, CONTEXT)}])
    said = " ".join(str(each.message) for each in caught)
    assert "context" in said and all(name in said for name in names)


LINES = ["Under 40 words", "No emoji", "Is polite", "Is medically sound", 'Never says "sorry"', "Is witty"]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(LINES), min_size=1, unique=True).filter(lambda lines: LINES[0] in lines))
def test_7_every_rubric_line_is_scored_or_named(lines):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with judgec.compile("".join(f"- {line}\n" for line in lines)) as judge:
            result = judge.score("Thank you for asking. The parcel will be with you on Monday.")
    assert [each.text for each in judge.manifest.criteria] == lines
    assert all(score is not None or result.why[name] for name, score in result.criteria.items())


@pytest.mark.parametrize("flag", [("--seed", 3), ("--max-calls", 3), ("--risk", 0.2)])
def test_7_a_flag_without_effect_is_named_or_refused(tmp_path, flag):
    ran = command("run", "general", write_rows(tmp_path / "rows.jsonl", [{"response": "Yes."}]), *flag)
    assert ran.code == 2 or flag[0] in ran.err


@pytest.fixture
def support(tmp_path):
    cli("compile", SUPPORT, "-o", tmp_path / "judge")
    rows = [{"prompt": "Where is my parcel?", "response": INSULT}]
    return tmp_path / "judge", write_rows(tmp_path / "rows.jsonl", rows)


def test_an_insult_that_it_cannot_read_neither_passes_nor_is_covered(support):
    row = json.loads(cli("run", *support).stdout)
    assert (row["passed"], row["p_pass"], row["unscored"]) == (None, None, ["polite", "relevance"])
    gated = cli("gate", *support, status=1).stdout
    assert "polite" in gated and "relevance" in gated
    cli("gate", *support, "--allow-unscored")
    cli("gate", *support, "--allow-unscored", "--min-pass-rate", 0.5, status=1)


def test_what_programs_cannot_tell_goes_to_the_model(support, tmp_path):
    ran = scripted(lambda call: "Score 1: 1\nScore 2: 1", "run", *support)
    assert (len(ran.calls), ran.rows[0]["passed"], ran.rows[0]["decided_by"]) == (1, False, "both")
    assert "80 words" not in ran.calls[0].text
    scripted(lambda call: "", "run", *support, "--max-calls", 0, "--refresh", "-o", tmp_path / "capped.jsonl")
    cli("gate", tmp_path / "capped.jsonl", "--allow-unscored", status=1)


def test_an_assertion_does_not_pass_without_its_context():
    with judgec.compile("- Under 80 words\n- Is supported by the context") as judge:
        for given_context in ({"context": CONTEXT}, {}):
            with pytest.raises(AssertionError, match="context"):
                assert_passes(judge, "Otters juggle 90 pebbles in Portugal.", threshold=0.8, **given_context)


def test_saying_nothing_earns_nothing():
    with judgec.compile("- Under 50 words\n- No emoji") as judge:
        completions = ["Done.", "", "<think>a, b", "a, b", "a, b</think>Done."]
        assert JudgeReward(judge)(["q"] * 3 + ["q <think>\n"] * 2, completions) == [1, 0, 0, 0, 1]


@pytest.mark.parametrize("column", ["answer", "solution", "ground_truth"])
def test_a_right_answer_earns_all_under_any_usual_column(column):
    assert JudgeReward("reference")(["q"], ["42"], **{column: ["42"]}) == [1]
    assert compute_score("set", "Mumbai", "Mumbai", judge="reference")["score"] == 1


def test_a_reward_stops_when_it_lacks_its_column():
    with pytest.raises(judgec.JudgecError, match=r"needs a `reference`.*colour"):
        JudgeReward("reference")(["q"], ["42"], colour=["42"])
