import json

import pytest

from judgec.rubrics import parse_rubric
from judgec.spec.errors import JudgecError
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example, Requirement


def parse(source, origin="my.yaml"):
    return parse_rubric(source if isinstance(source, str) else json.dumps(source, indent="\t"), "r", origin=origin)


def test_every_field_of_our_own_format():
    rubric = parse("""
name: support
description: Replies to customers.
criteria:
  - Is polite
  - Mentions {{name}}
  - name: length
    text: Under 100 words
    weight: 2
    good: Short.
  - Tone: Is calm
must:
  - Cite a source
never: [Use emoji]
examples:
  - prompt: Hi
    vars: {name: Ann}
    good: Hello Ann
    bad: no
""")
    assert (rubric.name, rubric.description) == ("support", "Replies to customers.")
    assert rubric.requirements == (
        Requirement("Is polite"),
        Requirement("Mentions {{name}}"),
        Requirement("Under 100 words", "length", 2, examples=(Example(CaseInput("", "Short."), True),)),
        Requirement("Is calm", "Tone"),
        Requirement("Cite a source", rule=True),
        Requirement("Never use emoji", rule=True),
    )
    assert rubric.examples == (
        Example(CaseInput("Hi", "Hello Ann", vars={"name": "Ann"}), True),
        Example(CaseInput("Hi", "no", vars={"name": "Ann"}), False),
    )


@pytest.mark.parametrize(
    "source",
    [
        "- Is polite (30%)\n- Is brief (70%)",
        "criteria:\n  Is polite: 30%\n  Is brief: 70",
        "tone: {description: Is polite, weight: 30}\nlength: {description: Is brief}".replace(
            "brief}", "brief, weight: 70}"
        ),
        "rubric:\n  criteria:\n  - {criterion: Is polite, weight: 30%}\n  - {criterion: Is brief}",
        "criteria: |\n  - Is polite (30%)\n  - Is brief (70%)",
        "Criteria:\n- {Text: Is polite, Weight: 30}\n- {Text: Is brief, Weight: 70}",
        "- &base {text: Is polite, weight: 30}\n- {<<: *base, text: Is brief, weight: 70}",
    ],
)
def test_shapes(source):
    assert [(each.text, each.weight) for each in parse(source).requirements] == [("Is polite", 30), ("Is brief", 70)]


def test_a_criterion_may_be_called_by_the_name_of_a_field():
    rubric = parse("criteria:\n  tone: Is polite\n  context: Uses the context\n  title: Has a title")
    assert [each.text for each in rubric.requirements] == ["Is polite", "Uses the context", "Has a title"]


@pytest.mark.parametrize("origin", ["my.json", "rubric"])
def test_prometheus(origin):
    levels = {f"score{n}_description": f"Level {n} 😀" for n in range(1, 6)}
    rubric = parse({"criteria": "Is it helpful?", **levels}, origin)
    (only,) = rubric.requirements
    assert (only.text, rubric.scale) == ("Is it helpful?", (1, 5))
    assert only.guidance.splitlines()[4] == "Score 5: Level 5 😀"


def test_ragas_levels_alone_ask_for_the_best_level():
    rubric = parse({"rubrics": {"score1_description": "Is wrong.", "score2_description": "Is right."}})
    assert [each.text for each in rubric.requirements] == ["Is right."]


def test_g_eval():
    rubric = parse("""
name: Correctness
criteria: Agrees with the expected output.
evaluation_steps: [Compare the facts., Ignore style.]
evaluation_params: [actual_output, expected_output]
threshold: 0.5
rubric:
  - {score_range: [0, 2], expected_outcome: Wrong.}
  - {score_range: [3, 10], expected_outcome: Right.}
""")
    guidance = "Compare the facts.\nIgnore style.\nScore 0-2: Wrong.\nScore 3-10: Right."
    assert rubric.requirements == (Requirement("Agrees with the expected output.", "Correctness", guidance=guidance),)
    assert rubric.scale == (0, 10)


@pytest.mark.parametrize(
    "wrapping", ["{}", "assert: {}", "providers: [echo]\ndefaultTest: {{assert: {}}}\ntests: [{{vars: {{a: b}}}}]"]
)
def test_promptfoo(wrapping):
    assertions = (
        '[{type: llm-rubric, value: "Mentions {{city}}", weight: 2, metric: place}, {type: icontains, value: hi}]'
    )
    assert parse(wrapping.format(assertions)).requirements == (
        Requirement("Mentions {{city}}", "place", 2),
        Requirement('Contains the substring "hi", ignoring case'),
    )


def test_a_checklist_with_negative_points():
    rubric = parse(
        {
            "prompt": [{"role": "user", "content": "Help"}],
            "rubrics": [
                {"criterion": "Advises rest", "points": 6, "tags": ["x"]},
                {"criterion": "Recommends an overdose", "points": -5, "tags": []},
            ],
        }
    )
    assert rubric.requirements == (
        Requirement("Advises rest", weight=6),
        Requirement("Never recommends an overdose", weight=5, penalty=True),
    )


def test_a_hash_in_unquoted_text_does_not_cut_the_criterion_short():
    with pytest.raises(JudgecError, match="line 2"):
        parse("- Is polite\n- Includes the tag #launch")


BOMB = "a0: &a0 [x, x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("criteria:\n  - a\n b: [", "my.yaml, line 3: this is not valid YAML"),
        ("criteria:\n  - text: Is polite\n    wieght: 2", 'line 3: "wieght" .* Did you mean "weight"'),
        ("critera:\n  - Is polite", 'line 1: .* Did you mean "criteria"'),
        ("criteria: [Is polite]\nextras: [Is brief]", 'line 2: "extras"'),
        ("criteria: [a]\ncriteria: [b]", "line 2: .* twice"),
        ("- text: Is polite\n  weight: heavy", "line 2: 'heavy'"),
        ("- text: Is polite\n  rule: maybe", "line 2: 'maybe'"),
        ("- weight: 2", "line 1: this criterion has no text"),
        ("criteria: [a]\nexamples: [hello]", "line 2: .* good or bad"),
        ("- {type: javascript, value: output.length > 1}", 'type "javascript"'),
        ("- {type: llm-rubric, value: 'file://r.txt'}", "another file"),
        ("tests:\n- assert: [{type: is-json}]\n- assert: []", "line 3: this test has other assertions"),
        ('{"criterion": "a"}\n{"criterion": "b"}', "line 2"),
        (BOMB, "aliases"),
        ("&a [*a]", "aliases"),
        ("[" * 5000, "nested too deeply"),
    ],
    ids=range(16),
)
def test_bad_input_names_the_line_and_a_remedy(source, message):
    with pytest.raises(JudgecError, match=message) as caught:
        parse(source)
    assert caught.value.remedy


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ("my.csv", 'criterion,points\nMentions rest,6\n"Recommends a dose, or two",-5\n'),
        ("my.csv", "Checklist;\r\n;\r\nCriterion;Points\r\nMentions rest;6\r\nRecommends a dose, or two;-5\r\n"),
        ("my.tsv", 'Criterion\tPoints\nMentions rest\t6\n"Recommends a dose,\nor two"\t-5\n'),
        ("my.txt", 'criterion,points\nMentions rest,6\n"Recommends a dose, or two",-5\n'),
    ],
)
def test_a_checklist_saved_from_a_spreadsheet(origin, source):
    found = [(each.text, each.weight, each.penalty) for each in parse(source, origin).requirements]
    assert found == [("Mentions rest", 6, False), ("Never recommends a dose, or two", 5, True)]


def test_a_spreadsheet_of_one_column():
    found = parse('Criteria\nIs polite\n"Names a, b"\n', "my.csv").requirements
    assert [each.text for each in found] == ["Is polite", "Names a, b"]


def test_g_eval_in_python_source():
    source = """
from deepeval.metrics import GEval
tone = GEval(
    name="Tone",
    criteria="The output " "is polite.",
    evaluation_params=[LLMTestCaseParams.ACTUAL_OUTPUT],
    rubric=[Rubric(score_range=(0, 2), expected_outcome="Rude"), Rubric(score_range=(3, 10), expected_outcome="Kind")],
)
brief = GEval(name="Brief", criteria="Is short", evaluation_steps=["Count the words"], model=my_model())
"""
    rubric = parse(source, "metrics.py")
    assert [(each.name, each.text, each.guidance) for each in rubric.requirements] == [
        ("Tone", "The output is polite.", "Score 0-2: Rude\nScore 3-10: Kind"),
        ("Brief", "Is short", "Count the words"),
    ]
    assert rubric.scale == (0, 10)


def test_a_negated_promptfoo_rubric():
    assert parse("- type: not-llm-rubric\n  value: Mentions a rival").requirements[0].text == "Never mentions a rival"


@pytest.mark.parametrize(
    ("origin", "source", "message"),
    [
        ("my.csv", "Mentions rest,6\nIs short,4\n", "no header"),
        ("my.csv", "criterion,points\nMentions rest, and water,6\n", "more cells"),
        ("my.py", "GEval(name='a', criteria=TEXT)", "line 1: this value is computed"),
        ("my.jsonl", '{"rubrics": []}\n{"rubrics": []}\n', "a rubric for each row"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(origin, source, message):
    with pytest.raises(JudgecError, match=message):
        parse(source, origin)
