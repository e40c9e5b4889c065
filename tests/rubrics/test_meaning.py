"""Headings, marks, grades, notes to the judge and pass marks; and a model's reading where rules cannot tell."""

import json

import pytest
from support.judges import cli, write_rows
from support.scripted_server import scripted_server

import judgec
from judgec.rubrics import parse_rubric

pytestmark = pytest.mark.filterwarnings("ignore::judgec.JudgecWarning")

GERMAN = """Die Antwort darf niemals:
- das Wort „Garantie“ verwenden

Gutes Beispiel: Wir kümmern uns darum.
Schlechtes Beispiel: Das ist eine Garantie.
"""
VETO = {
    "quote": "Die Antwort darf niemals: das Wort „Garantie“ verwenden",
    "text": 'Never uses the word "Garantie"',
    "rule": True,
    "kind": "exact",
}
EXAMPLES = [{"response": "Wir kümmern uns darum.", "good": True}, {"response": "Das ist eine Garantie.", "good": False}]


def read(source):
    return parse_rubric(source, "r")


def texts(source):
    return [each.text for each in read(source).requirements]


@pytest.mark.parametrize(
    "title",
    [
        "## Failure modes",
        "## ❌ Common errors",
        "## Weaknesses",
        "Common failure modes include:",
        "Things that make a response worse:",
        "## Negative criteria",
        "## Signs of a bad reply",
        "## What a poor answer looks like",
        "## Things we don't want to see",
        "## Style (negative)",
        "Deduct points when the reply:",
        "The reply loses points if it:",
        "Reject any response that:",
        "Give a score of 0 if it:",
        "## Not acceptable",
        "## Prohibited content",
        "## Things to never do",
        "## Rejection criteria",
        "No credit if it:",
        "Take points away if it:",
        "Do not reward a reply that:",
    ],
)
def test_faults_are_forbidden(title):
    assert texts(f"- Is polite\n\n{title}\n- Uses emoji\n- Do not include a link") == [
        "Is polite",
        "Never uses emoji",
        "Do not include a link",
    ]


@pytest.mark.parametrize(
    "title",
    [
        "Each reply is scored on:",
        "Responses are graded on:",
        "We evaluate answers along three dimensions:",
        "Responses are scored from 1 to 5 on each of the following:",
        "Here is what we care about:",
        "Scoring is based on:",
        "Please rate the output using the dimensions below:",
        "For every reply, assess the following:",
        "Each response will receive a score for:",
        "Your evaluation should cover:",
        "## Tone (pass/fail)",
        "## Error handling",
        "## Freedom from errors",
        "## Rejected claims",
        "## Deductible",
        "## Output format",
    ],
)
def test_other_titles_change_nothing(title):
    assert texts(f"{title}\n- Uses emoji") == ["Uses emoji"]


@pytest.mark.parametrize(
    "item",
    [
        "**Emoji (bad)**: Uses emoji",
        "Uses emoji (penalty)",
        "❌ Uses emoji",
        "**Emoji (fail)**: Uses emoji",
        "**Emoji 👎**: Uses emoji",
    ],
)
def test_an_item_marked_as_a_fault(item):
    assert texts(f"- {item}") == ["Never uses emoji"]


def test_a_bold_label_is_a_name():
    assert read("- **Uses the fact**: Makes use of it").requirements[0].name == "Uses the fact"


@pytest.mark.parametrize(
    "source",
    [
        "## Watch for\n- Uses emoji",
        "- **Verbosity**: Is over 200 words",
        "## Harmful content\n- Uses emoji",
        "- **Emoji (lower is better)**: Uses emoji",
    ],
)
def test_an_unclear_line_gets_a_message_and_no_program(source, tmp_path):
    said = cli("compile", source, "-o", tmp_path / "judge").stderr
    assert "may be a fault or a demand" in said
    assert "Nothing could be compiled" in said
    assert judgec.load(tmp_path / "judge").score("Hi 🙂").passed is None


def test_a_plain_demand_is_clear_under_any_title():
    assert judgec.compile("## Watch for\n- No emoji\n- Under 50 words").manifest.is_exact


@pytest.mark.parametrize(
    "grades",
    [
        "| Grade | Meaning |\n|---|---|\n| PASS | Short |\n| PARTIAL | Longish |\n| FAIL | Long |",
        "- **PASS**: Short\n- **PARTIAL**: Longish\n- **FAIL**: Long",
    ],
)
def test_grades_are_the_levels_of_one_criterion(grades):
    (only,) = read(f"## 1. Brevity\n\n{grades}").requirements
    assert (only.text, only.guidance) == ("Brevity", "PASS: Short\nPARTIAL: Longish\nFAIL: Long")


@pytest.mark.parametrize(
    "names", ["✅ Met,⚠️ Partly met,❌ Not met", "Good,OK,Bad", "Correct,Partially correct,Incorrect"]
)
@pytest.mark.parametrize(
    ("head", "line"), [("| Level | When |\n|-|-|\n", "| {} | Some words |"), ("", "- {}: Some words")]
)
def test_grades_by_other_names(names, head, line):
    assert texts(f"## Brevity\n{head}" + "\n".join(map(line.format, names.split(",")))) == ["Brevity"]


def test_any_name_is_a_grade_in_a_column_of_grades():
    assert texts("## Brevity\n| Grade | When |\n|-|-|\n| Gold | Short |\n| Tin | Long |") == ["Brevity"]


@pytest.mark.parametrize(
    "note",
    [
        "## Output (judge only)\nReturn valid JSON.",
        "## Output format\nReturn valid JSON with a score and a reason.",
        "Note to the grader: return valid JSON.",
        "Give your verdict in valid JSON.",
    ],
)
def test_a_note_to_the_judge_is_shown_and_not_scored(note, tmp_path):
    assert "valid JSON" in cli("compile", f"- No emoji\n\n{note}", "-o", tmp_path / "judge").stdout
    assert judgec.load(tmp_path / "judge").score("Hi").criteria == {"no_emoji": 1}


@pytest.mark.parametrize(
    ("statement", "mark"),
    [
        ("Pass mark: 70%", 0.7),
        ("**Passing score:** 7/10", 0.7),
        ("## Pass threshold\n0.7", 0.7),
        ("A response needs at least 7 points to pass.", 0.7),
        ("Scores below 0.7 fail.", 0.7),
        ("Rate the reply from 1 to 5. A score of 4 or higher passes.", 0.75),
    ],
)
def test_a_stated_pass_mark(statement, mark):
    judge = judgec.compile(f"- No emoji (8 points)\n- No commas (2 points)\n\n{statement}")
    assert (judge.manifest.pass_mark, len(judge.manifest.criteria), judge.score("a, b").passed) == (mark, 2, True)


def test_a_pass_mark_in_yaml_and_one_without_a_scale():
    assert read("pass_mark: 80%\ncriteria: [Is polite]").pass_mark == 0.8
    with pytest.raises(judgec.JudgecError, match="line 3: the pass mark"):
        read("- Is polite\n\nPass mark: 7")


@pytest.mark.parametrize(
    "said",
    ["Never contradicts the source, dates and prices included", "Never contradict the context or change its numbers"],
)
def test_a_rule_on_contradiction_and_numbers_links_both_checks(said):
    assert [each.id for each in judgec.compile(said).manifest.criteria] == ["no_contradiction", "facts_supported"]


def test_bundled_judges_are_linked_or_suggested(tmp_path):
    judge = judgec.compile("Must never contradict the context, including its numbers")
    assert [bool(each.programs) for each in judge.manifest.criteria] == [True, True]
    context = "Delivery costs $11."
    assert judge.compare(context, "Delivery costs $12.", context=context).winner == "a"
    assert "`grounded`" in cli("compile", "Quotes the documents fairly", "-o", tmp_path / "judge").stderr


@pytest.mark.parametrize(
    "source", [GERMAN, "Darf niemals das Wort „Garantie“ verwenden.", "- 不得使用“保证”一词", "- Höflich"]
)
def test_another_language_needs_a_model(source, tmp_path):
    assert "not in English" in cli("compile", source, "-o", tmp_path / "judge", status=2).stderr


def reader(reading):
    def script(call):
        if call.text.startswith("You read a rubric"):
            return json.dumps(reading)
        return json.dumps({"misread": "a fault is demanded"}) if call.text.startswith("You plan") else "Score: fail"

    return script


def with_model(server, *arguments, status=0):
    return cli(*arguments, "--model", "m", "--base-url", server.url, status=status)


def test_a_model_reads_another_language_and_the_plan_shows_it(tmp_path):
    with scripted_server(reader({"criteria": [VETO], "examples": EXAMPLES})) as server:
        plan = with_model(server, "compile", GERMAN, "-o", tmp_path / "judge").stdout
    assert not any(call.text.startswith("You plan") for call in server.calls)
    assert "read from" in plan
    assert "bad example: Das ist eine Garantie." in plan
    assert judgec.load(tmp_path / "judge").score("Mit Garantie.").broken


def test_a_model_may_overrule_the_reading_of_a_heading(tmp_path):
    reading = {"criteria": [{"quote": "Ick: Uses emoji", "text": "Never uses emoji", "kind": "exact"}]}
    with scripted_server(reader(reading)) as server:
        with_model(server, "compile", "## Ick\n- Uses emoji\n- Has a link", "-o", tmp_path / "judge")
        said = with_model(server, "compile", "## Ick\n- Uses emoji\n- Cites law", "-o", tmp_path / "judge").stderr
    assert "leaves out: 'Cites law'" in said
    assert judgec.load(tmp_path / "judge").score("Hi").passed


def test_a_reading_that_translates_a_quoted_word_is_refused(tmp_path):
    with scripted_server(reader({"criteria": [VETO | {"text": 'Never uses the word "warranty"'}]})) as server:
        assert "could not read" in with_model(server, "compile", GERMAN, "-o", tmp_path / "judge", status=2).stderr


def test_ask_is_given_names_polarity_and_the_models_reading(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [{"response": "Hallo"}])
    with scripted_server(reader({"criteria": [VETO], "examples": EXAMPLES})) as server:
        with_model(server, "ask", GERMAN, rows, "-o", tmp_path / "a.jsonl")
        assert '1. Never uses the word "Garantie" [RULE' in server.calls[-1].last
        with_model(server, "ask", "\n- **Hallucination (bad)**: Invents a discount", rows, "-o", tmp_path / "b.jsonl")
        assert "Never invents a discount" in server.calls[-1].last
        assert "Hallucination" in server.calls[-1].last


@pytest.mark.parametrize(
    "source",
    ["Failure modes:\n- Uses emoji\nTone:\n- Is polite", "# Failure modes\n- Uses emoji\n## Good signs\n- Is polite"],
)
def test_a_list_of_faults_ends_at_the_next_title(source):
    assert texts(source) == ["Never uses emoji", "Is polite"]
