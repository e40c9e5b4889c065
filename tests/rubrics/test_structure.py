"""Schemas, expressions, documents and promptfoo's assertions, from the rubric's text to the sandbox."""

import json

import pytest

import judgec

pytestmark = pytest.mark.filterwarnings("ignore::judgec.JudgecWarning")

SCHEMA = {
    "type": "object",
    "required": ["n"],
    "properties": {"n": {"type": "integer", "minimum": 1, "title": "a: *b*"}},
}
INLINE, INDENTED = json.dumps(SCHEMA), json.dumps(SCHEMA, indent=2)


def verdicts(rubric, *responses, **inputs):
    with judgec.compile(rubric) as judge:
        assert judge.manifest.is_exact
        return [judge.score(response, **inputs).passed for response in responses]


@pytest.mark.parametrize(
    "rubric",
    [
        f"- Valid JSON matching this schema: {INLINE}",
        f"- **Format** (2 points): Matches the JSON schema {INLINE}",
        f"The reply must be valid JSON matching this schema:\n\n```json\n{INDENTED}\n```\n",
        f"- Valid JSON matching this schema:\n{INDENTED}\n- No emoji",
        f"criteria:\n  - Valid JSON matching this schema: {INLINE}",
        "criteria:\n- name: form\n  schema:\n    required: [n]\n    properties: {n: {type: integer, minimum: 1}}",
        json.dumps({"criteria": [f"Valid JSON matching this schema: {INLINE}"]}),
        json.dumps({"assert": [{"type": "is-json", "value": SCHEMA}]}),
        "- Valid JSON matching {{schema}}",
    ],
)
def test_a_schema_is_one_exact_criterion(rubric):
    responses = ('{"n": 1}', '{"n": 0}', '{"n": "1"}', "{}", "n is 1")
    assert verdicts(rubric, *responses, vars={"schema": SCHEMA}) == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("rubric", "good", "bad"),
    [
        (r"- Matches the regex ^ORD-\d{4}(rule)?_*x_*$", "ORD-1234x", "ORD-12x"),
        (r"- Regex: ^a\.b$", "a.b", "axb"),
        ("- Matches the regex {{pattern}}", "aa", "b"),
        ("- Exactly equals {{expected}}", "Paris\n", "paris"),
        ("- Valid YAML", "a: [1, 2]", "a: [1, 2"),
        ("- Valid XML", "<a><b/></a>", "<a><b></a>"),
        ("- Valid Python", "```python\nprint('é')\n```", "def f(:"),
        (r"- Puts the final answer in \boxed{}", r"So \boxed{\frac{1}{2}}.", r"\boxed{}"),
        ("- Use ★ at least twice", "★ a ★", "★ a"),
    ],
)
def test_structure(rubric, good, bad):
    assert verdicts(rubric, good, bad, vars={"pattern": "^a+$", "expected": "Paris"}) == [True, False]


@pytest.mark.parametrize(
    ("rubric", "message"),
    [
        ('- Matches the JSON schema {"$ref": "https://example.org/a.json"}', "nothing is fetched"),
        ('- Matches the JSON schema {"type": "objekt"}', "not a JSON Schema"),
        ('- Matches the JSON schema {"type": "object",}', "not valid JSON"),
        ("- Matches the regex `(a`", "not a regular expression"),
        ("assert: [{type: contains-any, value: '\"a'}]", "stray quotation mark"),
        ("assert: [{type: contains, value: '{{a | lower}}'}]", "template"),
    ],
)
def test_a_broken_literal_is_refused_at_once(rubric, message):
    with pytest.raises(judgec.JudgecError, match=message):
        judgec.compile(rubric)


@pytest.mark.parametrize(
    ("kind", "value", "good", "bad"),
    [
        ("icontains", "apolog", "I APOLOGIZE.", "Sorry."),
        ("contains", 'It’s  "so", [required].\n', 'x It’s  "so", [required].\n', 'It\'s "so", [required].\n'),
        ("contains", 0, "10", "1"),
        ("icontains-any", '"red, ripe",plum', "a Plum", "red"),
        ("contains-any", "{{fruit}}", "a plum", "a pear"),
        ("contains-all", ["a and b", "c"], "c, a and b", "a and b"),
        ("starts-with", "Dear", "Dearest", " Dear"),
        ("equals", "Yes", "Yes", "Yes\n"),
        ("equals", {"a": [1, "2"]}, '{"a":[1,"2"]}', '{"a":[1,2]}'),
        ("regex", r"^(?<n>\d+)$", "12", "12\n"),
        ("is-json", None, "3", "```json\n{}\n```"),
        ("is-json", "required: [a]", '{"a": 1}', "{}"),
        ("contains-json", None, 'See {"a": 1}.', "See {a."),
        ("contains-json", {"required": ["a"]}, 'See {"a": 1}.', 'See {"b": 1}.'),
        ("is-xml", None, "<a/>", "<a>"),
    ],
)
def test_promptfoo_assertions_and_their_opposites(kind, value, good, bad):
    assertions = [{"type": each} | ({} if value is None else {"value": value}) for each in (kind, f"not-{kind}")]
    with judgec.compile(json.dumps({"assert": assertions})) as judge:
        marks = [list(judge.score(text, vars={"fruit": "fig, plum"}).criteria.values()) for text in (good, bad)]
    assert marks == [[1, 0], [0, 1]]


def test_an_assertion_of_weight_0_is_reported_and_counts_for_nothing():
    result = judgec.compile("assert: [{type: contains, value: a}, {type: contains, value: b, weight: 0}]").score("a")
    assert (result.passed, list(result.criteria.values())) == (True, [1, 0])


def test_one_failed_assertion_fails_a_test_unless_it_has_a_threshold():
    test = "defaultTest:\n  assert: [{type: contains, value: a}, {type: llm-rubric, value: Is funny}]\n"
    assert judgec.compile(test).score("b").passed is False
    assert judgec.compile(test + "  threshold: 0.5").score("a").passed is True
