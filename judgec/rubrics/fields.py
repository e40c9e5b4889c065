"""The fields of a YAML or JSON rubric, under the names that different tools give them."""

import re

from judgec.rubrics.levels import Level
from judgec.rubrics.yaml_source import Node
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example

_SYNONYMS = {
    "criteria": "orig_criteria requirements rubric rubrics checklist checks items dimensions assert",
    "text": "criterion requirement value question check definition",
    "name": "title metric",
    "description": "background context about",
    "weight": "points",
    "pass_mark": "threshold pass_threshold passing_score pass_score",
    "rule": "required veto mandatory",
    "guidance": "evaluation_steps steps notes instructions",
    "levels": "scores score_levels",
    "good": "good_examples good_example pass",
    "bad": "bad_examples bad_example fail",
}
_PLAIN_FIELDS = (
    "must",
    "must_not",
    "should",
    "should_not",
    "never",
    "avoid",
    "rules",
    "penalties",
    "examples",
    "scale",
)
_NAMES = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}
_EXAMPLE_FIELDS = {
    "prompt": ("prompt", "input", "question"),
    "response": ("response", "output", "answer", "actual_output", "text"),
    "reference": ("reference", "expected", "expected_output"),
    "context": ("context", "source"),
}
_YES, _NO = ("true", "yes", "good", "pass", "1"), ("false", "no", "bad", "fail", "0", "")


def rename(fields: dict[str, Node]) -> dict[str, Node]:
    """The fields under our names. `score1_description` and its like become one mapping of `levels`."""
    renamed: dict[str, Node] = {}
    levels: dict[str, Node] = {}
    for written, node in fields.items():
        key = written.lower().replace("-", "_").replace(" ", "_")
        if score := re.fullmatch(r"(?:orig_)?score_?(\d+)(?:_description)?", key):
            levels[score[1]] = node
            continue
        name = "levels" if key in ("rubric", "rubrics") and _holds_levels(node) else _NAMES.get(key, key)
        if name in renamed and name == "criteria":
            node = Node([renamed[name], node], node.place)
        elif name in renamed:
            raise node.place.error(f'"{written}" repeats the field "{name}".', "Merge the two.")
        # Any other key may be a criterion, or the name of one, and keeps its spelling.
        renamed[name if name in _SYNONYMS or name in _PLAIN_FIELDS else written] = node
    return renamed | ({"levels": Node(levels, next(iter(levels.values())).place)} if levels else {})


def _holds_levels(node: Node) -> bool:
    if isinstance(node.value, dict):
        return bool(node.value) and all(re.fullmatch(r"(?:score_?)?\d+(?:_description)?", key) for key in node.value)
    first = node.value[0].value if isinstance(node.value, list) and node.value else None
    return isinstance(first, dict) and ("score_range" in first or first.keys() == {"score", "description"})


def as_list(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]


def as_text(node: Node | None) -> str:
    """A text, or a list of them on separate lines."""
    if node is None:
        return ""
    if isinstance(node.value, dict):
        pairs = [f"{key}: {as_text(value)}" for key, value in node.value.items()]
        return "\n".join(pairs)  # YAML reads unquoted text with a colon in it as a mapping.
    return node.value.strip() if isinstance(node.value, str) else "\n".join(map(as_text, node.value))


def as_flag(node: Node | None) -> bool:
    said = as_text(node).lower()
    if node is not None and said not in _YES + _NO:
        raise node.place.error(f"{said[:40]!r} is neither true nor false.", "Write true or false.")
    return said in _YES


def read_levels(fields: dict[str, Node]) -> list[Level]:
    node = fields.get("levels")
    if node is None:
        return []
    if isinstance(node.value, dict):
        return [_level(key, value) for key, value in node.value.items()]
    levels = []
    for position, entry in enumerate(as_list(node), 1):
        if not isinstance(entry.value, dict):
            levels.append(_level(str(position), entry))
        elif score := next((key for key in ("score_range", "score", "level", "points") if key in entry.value), None):
            rest = [value for key, value in entry.value.items() if key != score]
            levels.append(_level(as_text(entry.value[score]), Node(rest, entry.place)))
        else:
            levels += [_level(key, value) for key, value in entry.value.items()]
    return levels


def _level(score: str, description: Node) -> Level:
    numbers = [float(number) for number in re.findall(r"\d{1,9}(?:\.\d+)?", score)]
    if not numbers:
        raise description.place.error(
            f"the level {score[:40]!r} has no score.", 'Number the levels, as in "5: Excellent".'
        )
    return min(numbers), max(numbers), " ".join(as_text(description).split())


def read_examples(fields: dict[str, Node]) -> list[Example]:
    """Those under `good`, `bad` and `examples`."""
    found: list[Example] = []
    for key in ("good", "bad", "examples"):
        for entry in as_list(fields[key]) if key in fields and fields[key].value else ():
            found += _examples(entry, None if key == "examples" else key == "good", {})
    return found


def _examples(node: Node, good: bool | None, shared: dict[str, Node]) -> list[Example]:
    own = node.value if isinstance(node.value, dict) else {"response": node}
    sides = {key: value for key, value in own.items() if key in ("good", "bad")}
    fields = shared | {key: value for key, value in own.items() if key not in sides}
    texts = {
        name: next((as_text(fields[k]) for k in keys if k in fields), None) for name, keys in _EXAMPLE_FIELDS.items()
    }
    if texts["response"] is None and sides:
        return [
            example
            for key, side in sides.items()
            for entry in as_list(side)
            for example in _examples(entry, key == "good", fields)
        ]
    for key in ("good", "bad", "label", "pass", "verdict"):
        if key in own:
            good = as_flag(own[key]) != (key == "bad")
    if texts["response"] is None:
        raise node.place.error("this example has no response.", 'Add "response:", and quote text that holds a colon.')
    if good is None:
        raise node.place.error("this example is not marked good or bad.", 'Add "good: true" or "good: false".')
    variables = fields["vars"].plain() if "vars" in fields else None
    if variables is not None and not isinstance(variables, dict):
        raise fields["vars"].place.error("vars is not a mapping.", "Write it as {name: value}.")
    case = CaseInput(
        texts["prompt"] or "", texts["response"], texts["reference"] or "", texts["context"] or "", variables
    )
    return [Example(case, good)]
