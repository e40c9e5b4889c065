"""The assertions of a promptfoo configuration, as criteria that mean what they mean there."""

import json
import re
from dataclasses import replace

from judgec.kit.constraints import parse_constraints
from judgec.kit.constraints.base import VARIABLE
from judgec.kit.constraints.literals import fenced_json, fenced_regex, quoted
from judgec.kit.constraints.verbatim import comma_separated
from judgec.rubrics.fields import as_list, as_text
from judgec.rubrics.items import negate
from judgec.rubrics.yaml_source import Node, load
from judgec.spec.rubric import Requirement, Rubric

_IN_WORDS = ("llm-rubric", "g-eval", "model-graded-closedqa")
# What `type` may say in a rubric that is not promptfoo's.
_KINDS = ("exact", "proxy", "llm", "")
_SUBSTRINGS = ("contains", "icontains", "contains-any", "icontains-any", "contains-all", "icontains-all")
_EXACT = (*_SUBSTRINGS, "starts-with", "equals", "regex", "is-json", "contains-json", "is-xml")
_DENIALS = {"Is": "Is not", "Contains": "Does not contain", "Starts": "Does not start", "Matches": "Does not match"}


def read_config(fields: dict[str, Node]) -> dict[str, Node] | None:
    """The fields of a rubric with a configuration's assertions; None if this is not such a configuration."""
    if not fields.keys() & {"tests", "defaultTest"}:
        return None
    shared = _demands(fields.get("defaultTest"))
    tests = [(test, _demands(test)) for test in as_list(fields["tests"])] if "tests" in fields else []
    own = tests[0][1] if tests else {}
    for test, demands in tests:
        if Node(demands, test.place).plain() != Node(own, test.place).plain():
            raise test.place.error(
                "this test has other assertions than the first, but a judge applies one rubric to every row.",
                "Move the shared ones to defaultTest, with {{variables}} for what differs, or make a rubric for each.",
            )
    assertions = [each for test in (shared, own) if "assert" in test for each in as_list(test["assert"])]
    kept = {key: node for key, node in (fields | shared | own).items() if key in ("description", "threshold")}
    return {"criteria": Node(assertions, next(iter(fields.values())).place)} | kept


def _demands(test: Node | None) -> dict[str, Node]:
    fields = test.value if test and isinstance(test.value, dict) else {}
    return {key: fields[key] for key in ("assert", "threshold") if fields.get(key) and fields[key].value}


def is_assertion(kind: Node | None) -> bool:
    return as_text(kind).lower() not in _KINDS


def with_every_assertion_needed(rubric: Rubric) -> Rubric:
    """With no threshold, one failed assertion fails a test. A graded one fails below half marks."""
    weights = [each.weight or 1.0 for each in rubric.requirements if each.weight != 0]
    if rubric.pass_mark is not None or len(weights) < 2 or all(parse_constraints(e.text) for e in rubric.requirements):
        return rubric
    return replace(rubric, pass_mark=round(1 - min(weights) / sum(weights) / 2, 6))


def assertion_text(kind: Node, value: Node | None) -> str:
    """What an assertion that a model grades asks for."""
    name, text = as_text(kind).lower(), as_text(value)
    if name in _KINDS or name in _IN_WORDS:
        listed = value is not None and isinstance(value.value, list)
        return "\n".join(f"- {line}" for line in text.split("\n")) if listed else text
    if name.removeprefix("not-") in _IN_WORDS and "\n" not in text:
        return negate(text)
    if name == "assert-set":
        return ""
    raise kind.place.error(
        f'an assertion of type "{name[:40]}" cannot be read as a criterion.',
        "Say it in words as an llm-rubric, or leave it to promptfoo. These types are read, also with not-: "
        f"{', '.join([*_IN_WORDS, *_EXACT])}.",
    )


def exact_assertion(kind: Node, value: Node | None) -> Requirement | None:
    """An assertion that code decides, in words that the grammar reads back to the same check."""
    if as_text(value).startswith("file://"):
        raise kind.place.error("this assertion is in another file.", "Paste its text here, or compile that file.")
    written = as_text(kind).lower()
    name = written.removeprefix("not-")
    if name not in _EXACT:
        return None
    if re.search(r"\{\{|\{%", re.sub(VARIABLE, "", as_text(value))):
        raise kind.place.error("this value is a template that does more than name a variable.", "Use {{name}} alone.")
    try:
        verb, _, rest = _wording(name, value).partition(" ")
    except ValueError as error:
        raise kind.place.error(f"this {written} assertion {error}.", "Correct its value.") from None
    return Requirement(f"{verb if name == written else _DENIALS[verb]} {rest}")


def _wording(name: str, value: Node | None) -> str:
    if value is None or not value.value:
        bare = {"is-json": "Is a raw JSON value", "contains-json": "Contains a JSON object", "is-xml": "Is valid XML"}
        if name not in bare:
            raise ValueError("has no value")
        return bare[name]
    if name.endswith("-json"):
        lead = "Is raw JSON" if name == "is-json" else "Contains JSON"
        return f"{lead} matching this schema: {schema_text(value)}"
    if name == "equals" and not isinstance(value.value, str):
        constant = json.dumps({"const": value.typed()}, ensure_ascii=False)
        return f"Is raw JSON matching this schema: {fenced_json(constant)}"
    case = ", ignoring case" * name.startswith("icontains")
    if name.endswith(("-any", "-all")):
        lead = f"Contains {name[-3:]} of the"
        if isinstance(value.value, str) and "{{" in value.value:
            return f"{lead} comma-separated substrings {quoted(value.written)}{case}"
        terms = comma_separated(value.written) if isinstance(value.value, str) else map(_term, as_list(value))
        return f"{lead} substrings {', '.join(map(quoted, terms))}{case}"
    if name == "is-xml":
        raise ValueError("asks for elements, and only the syntax can be checked")
    if name == "regex":
        return f"Matches the JavaScript regex {fenced_regex(_term(value))}"
    if name == "equals":
        return f"Is exactly equal to {quoted(_term(value))}, byte for byte"
    return f"{'Starts with' if name == 'starts-with' else 'Contains'} the substring {quoted(_term(value))}{case}"


def _term(node: Node) -> str:
    if not isinstance(node.value, str) or not node.written:
        raise ValueError("needs a text")
    return node.written


def schema_text(node: Node) -> str:
    """A schema, given as a mapping, as YAML or JSON text or as a variable, in the form that criteria hold it."""
    if isinstance(node.value, str):
        if re.fullmatch(VARIABLE, node.value):
            return node.value
        node = load(node.written.strip("`"), node.place.origin)
    return fenced_json(json.dumps(node.typed(), ensure_ascii=False))
