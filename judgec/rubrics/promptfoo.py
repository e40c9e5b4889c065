"""The assertions of a promptfoo configuration, as criteria."""

from judgec.rubrics.fields import as_list, as_text
from judgec.rubrics.items import negate
from judgec.rubrics.yaml_source import Node

_IN_WORDS = ("llm-rubric", "g-eval", "model-graded-closedqa")
# What `type` may say in a rubric that is not promptfoo's.
_KINDS = ("exact", "proxy", "llm", "")
_WORDING = {
    "icontains": "Contains {}",
    "icontains-all": "Contains all of {}",
    "icontains-any": "Contains any of {}",
    "not-icontains": "Does not contain {}",
    "not-icontains-any": "Contains none of {}",
    "is-json": "Is valid JSON",
}


def read_config(fields: dict[str, Node]) -> dict[str, Node] | None:
    """The fields of a rubric with a configuration's assertions; None if this is not such a configuration."""
    if not fields.keys() & {"tests", "defaultTest"}:
        return None
    shared = _assertions(fields["defaultTest"]) if "defaultTest" in fields else []
    tests = [(test, _assertions(test)) for test in as_list(fields["tests"])] if "tests" in fields else []
    for test, assertions in tests:
        if [each.plain() for each in assertions] != [each.plain() for each in tests[0][1]]:
            raise test.place.error(
                "this test has other assertions than the first, but a judge applies one rubric to every row.",
                "Move the shared ones to defaultTest, with {{variables}} for what differs, or make a rubric for each.",
            )
    criteria = Node(shared + (tests[0][1] if tests else []), next(iter(fields.values())).place)
    return {"criteria": criteria} | {key: fields[key] for key in ("description",) if key in fields}


def _assertions(test: Node) -> list[Node]:
    return as_list(test.value["assert"]) if isinstance(test.value, dict) and "assert" in test.value else []


def assertion_text(kind: Node, value: Node | None) -> str:
    """What an assertion of this type asks for, in words."""
    name, text = as_text(kind).lower(), as_text(value)
    if text.startswith("file://"):
        raise kind.place.error("this assertion is in another file.", "Paste its text here, or compile that file.")
    if name in _KINDS or name in _IN_WORDS:
        listed = value is not None and isinstance(value.value, list)
        return "\n".join(f"- {line}" for line in text.split("\n")) if listed else text
    if name == "not-llm-rubric" and "\n" not in text:
        return negate(text)
    if name not in _WORDING or (name == "is-json" and text):
        raise kind.place.error(
            f'an assertion of type "{name[:40]}" cannot be read as a criterion.',
            f"Say it in words as an llm-rubric, or leave it to promptfoo. These types are read: "
            f"{', '.join([*_IN_WORDS, 'not-llm-rubric', *_WORDING])}.",
        )
    terms = [as_text(term) for term in as_list(value)] if value else []
    return _WORDING[name].format(", ".join(f"`{term}`" if '"' in term else f'"{term}"' for term in terms))
