"""YAML and JSON as a tree that remembers its lines. Scalars stay the text that was written: `no` is not False."""

import json
import re
from typing import NamedTuple

import yaml

from judgec.rubrics.items import Place
from judgec.rubrics.tidy import straighten
from judgec.spec.errors import JudgecError

_MAX_NODES = 50_000
_MAX_TEXT = 1_000_000
_MAX_DEPTH = 30
_JSON_SCALAR = r"true|false|null|-?(?:0|[1-9]\d{0,30})(?:\.\d+)?(?:e[+-]?\d{1,2})?"
_KNOWN_KEY = re.compile(
    r"(?m)^(?:- +)?(?:(?:criteria|requirements|rubrics?|assert|tests|defaultTest|evaluation_steps|checklist|rules"
    r"|must|never):"
    r"|score1_description:|type: *[\"']?(?:not-)?(?:llm-rubric|g-eval|i?contains|is-json|regex|equals|starts-with)"
    r"|(?:criterion|text|name):.*\n +\w+:)"
)


class Node(NamedTuple):
    value: "str | list[Node] | dict[str, Node]"
    place: Place
    # A scalar before its quotation marks were straightened, and whether it was in quotes itself.
    written: str = ""
    is_quoted: bool = False

    def typed(self) -> object:
        """As JSON would have it."""
        if isinstance(self.value, dict):
            return {key: node.typed() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.typed() for node in self.value]
        if not self.is_quoted and re.fullmatch(_JSON_SCALAR, self.written.lower()):
            return json.loads(self.written.lower())
        return self.written

    def plain(self) -> object:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value


def looks_structured(text: str, origin: str) -> bool:
    """Whether a rubric with no telling suffix is YAML or JSON."""
    if re.match(r'\s*(?:\{\s*["“]|\[\s*(?:\{\s*)?["“])', text):
        return True
    if origin.lower().endswith((".md", ".markdown")) or not _KNOWN_KEY.search(text):
        return False
    try:
        yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return bool(re.match(r"\s*(?:name|description): .*\n(?:\w+:|\s)", text))
    return True


def load(text: str, origin: str) -> Node:
    if text.lstrip()[:1] in ("{", "["):
        text = text.replace("\t", " ")  # JSON may be indented with tabs; YAML may not.
        text = text if '"' in text else straighten(text)
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise Place(origin, mark.line + 1 if mark else 1).error(
            f"this is not valid {'JSON' if origin.lower().endswith('.json') else 'YAML'} ({error.problem}).",
            "Check the indentation and commas, and put quotes round any text that holds a colon or starts with a"
            " symbol.",
        ) from None
    except yaml.YAMLError:
        raise JudgecError(f"{origin} holds a control character.", "Save it as plain UTF-8 text.") from None
    except RecursionError:
        raise JudgecError(f"{origin} is nested too deeply.", "Flatten it.") from None
    return _Builder(text, origin).build(root, 0) if root else Node("", Place(origin, 1))


class _Builder:
    """Copies aliases out, within a budget: a few lines of them can stand for billions of values."""

    def __init__(self, source: str, origin: str) -> None:
        self.source = source
        self.origin = origin
        self.nodes = self.characters = 0

    def build(self, node: yaml.Node, depth: int) -> Node:
        place = Place(self.origin, node.start_mark.line + 1)
        self.nodes += 1
        if self.nodes > _MAX_NODES or self.characters > _MAX_TEXT or depth > _MAX_DEPTH:
            raise place.error(
                "the rubric is too large or too deep once its aliases are expanded.", "Write it out plainly."
            )
        if isinstance(node, yaml.ScalarNode):
            self.characters += len(node.value)
            # JSON writes an emoji as two escapes, which YAML leaves apart.
            written = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return Node(self._text(straighten(written), node, place), place, written, bool(node.style))
        if isinstance(node, yaml.SequenceNode):
            return Node([self.build(item, depth + 1) for item in node.value], place)
        if variable := _unquoted_variable(node):
            return Node(variable, place, variable)
        merged: dict[str, Node] = {}
        fields: dict[str, Node] = {}
        for key_node, value_node in node.value:
            key, value = self.build(key_node, depth + 1), self.build(value_node, depth + 1)
            if not isinstance(key.value, str):
                raise key.place.error("this key is not text.", "Put quotes round text that holds {{variables}}.")
            if key.value in fields:
                raise key.place.error(f"{json.dumps(key.value)} appears twice.", "Merge the two, or rename one.")
            if key.value == "<<" and isinstance(value.value, dict):
                merged |= value.value
            else:
                fields[key.value] = value._replace(place=key.place) if not isinstance(value.value, str) else value
        return Node(merged | fields, place)

    def _text(self, text: str, node: yaml.ScalarNode, place: Place) -> str:
        if node.style:
            return text
        if text and re.match(r" #\w", self.source[node.end_mark.index : node.end_mark.index + 3]):
            raise place.error(
                'YAML takes the text from "#" on for a comment.', 'Put quotes round it all, or a space after "#".'
            )
        quoted = re.fullmatch(r"“[^“”]*”", node.value)  # A word processor has curled the quotes round it.
        return text[1:-1] if quoted else "" if text in ("null", "~") else text


def _unquoted_variable(node: yaml.Node) -> str:
    """To YAML, a bare `{{name}}` is a mapping inside a mapping."""
    inner = node.value[0][0] if len(node.value) == 1 else None
    if isinstance(inner, yaml.MappingNode) and len(inner.value) == 1 and isinstance(inner.value[0][0], yaml.ScalarNode):
        return f"{{{{{inner.value[0][0].value}}}}}"
    return ""
