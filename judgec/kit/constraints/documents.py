"""Constraints that a text is a well-formed document. It is parsed, never run, and nothing that it names is fetched."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from judgec.kit.constraints.base import VARIABLE, Check, Variables, as_text, look_up, value
from judgec.kit.lazy import pattern

_FENCE_NAMES = {"YAML": ("yaml", "yml"), "XML": ("xml", "svg"), "Python": ("python", "python3", "py")}


@value
class Schema(NamedTuple):
    """The text is JSON that meets a JSON Schema, given as JSON text or as a variable. It is bare or alone in one code
    fence, which `bare` forbids. With `within`, it is enough that some object in the text meets it."""

    schema: str
    bare: bool = False
    within: bool = False

    def describe(self) -> str:
        return f"{'contains' if self.within else 'is'} JSON that meets the schema"

    def check(self, text: str, vars: Variables = None) -> Check:
        from judgec.kit.constraints.schemas import schema_fault

        schema, text = self.schema, as_text(text)
        if name := pattern(VARIABLE).fullmatch(schema):
            given = look_up(name[1], vars)
            schema = given if isinstance(given, str) else json.dumps(given, default=dict)
        if self.within:
            faults = [schema_fault(schema, found) for found in _json_objects(text)] or ["holds no JSON object"]
            fault = faults[-1] if all(faults) else ""
        elif not text.is_json:
            fault = "is not valid JSON"
        else:
            fault = (
                "the JSON is in a code block" if self.bare and text.code_blocks else schema_fault(schema, text.json())
            )
        return Check(not fault, fault or self.describe())


def _json_objects(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(), 0
    while opening := pattern(r'\{\s*+["}]').search(text, position):
        try:
            found, position = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            position = opening.start() + 1
        else:
            yield found


@value
class Yaml(NamedTuple):
    """The text is a YAML mapping or list, bare or alone in one code fence. With `within`, prose may surround fences."""

    within: bool = False

    def describe(self) -> str:
        return _described("YAML", self.within)

    def check(self, text: str, vars: Variables = None) -> Check:
        return _parsed("YAML", _yaml_fault, text, self.within)


@value
class Xml(NamedTuple):
    """The text is well-formed XML, bare or alone in one code fence. With `within`, prose may surround fences."""

    within: bool = False

    def describe(self) -> str:
        return _described("XML", self.within)

    def check(self, text: str, vars: Variables = None) -> Check:
        return _parsed("XML", _xml_fault, text, self.within)


@value
class Python(NamedTuple):
    """The text is Python that compiles, bare or alone in one code fence. With `within`, prose may surround fences."""

    within: bool = False

    def describe(self) -> str:
        return _described("Python", self.within)

    def check(self, text: str, vars: Variables = None) -> Check:
        return _parsed("Python", _python_fault, text, self.within)


def _described(language: str, within: bool) -> str:
    return f"{'contains' if within else 'is'} valid {language}"


def _parsed(language: str, fault_in: Callable[[str], str], text: str, within: bool) -> Check:
    from textwrap import dedent

    text = as_text(text)
    blocks = text.code_blocks
    is_fenced = len(blocks) == 1 and not text.prose.strip()
    if within:
        named = [block for block in blocks if block.language in _FENCE_NAMES[language]]
        chosen = named or [block for block in blocks if not block.language]
    else:
        chosen = list(blocks) if is_fenced else []
    if not all(block.closed for block in chosen):
        return Check(False, "the code block is never closed")
    for source in [block.code for block in chosen] or [str(text)]:
        try:
            fault = fault_in(dedent(source).strip())
        except RecursionError:
            return Check(None, f"is nested too deeply to parse as {language}")
        if fault:
            return Check(False, f"is not valid {language}: {fault}")
    return Check(True, _described(language, within))


def _yaml_fault(source: str) -> str:
    import yaml

    class Loader(yaml.BaseLoader):
        def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
            node = super().compose_mapping_node(anchor)
            keys = [key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode) and key.value != "<<"]
            if len(set(keys)) < len(keys):
                raise yaml.YAMLError("a key appears twice in one mapping")
            return node

    try:
        documents = list(yaml.compose_all(source, Loader))
    except yaml.MarkedYAMLError as error:
        return f"{error.problem}, at line {error.problem_mark.line + 1 if error.problem_mark else 1}"
    except yaml.YAMLError as error:
        return str(error)
    # To YAML, any plain sentence is a string.
    return "" if any(isinstance(each, yaml.CollectionNode) for each in documents) else "it holds no mapping or list"


def _xml_fault(source: str) -> str:
    from xml.parsers import expat

    try:
        expat.ParserCreate(namespace_separator=" ").Parse(source, True)
    except (expat.ExpatError, UnicodeError) as error:
        return str(error)
    return ""


def _python_fault(source: str) -> str:
    import ast

    try:
        tree = ast.parse(source)
        # Some errors, such as `return` outside a function, are found only after parsing.
        compile(tree, "<response>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"{error.msg}, at line {error.lineno}"
    except ValueError as error:
        return str(error)
    # "Sorry", "Not now" and "Answer: none" are Python too, but nobody means them as code.
    idle = (
        (isinstance(each, ast.Expr) and not any(isinstance(node, ast.Call | ast.Lambda) for node in ast.walk(each)))
        or (isinstance(each, ast.AnnAssign) and each.value is None)
        for each in tree.body
    )
    is_a_formula = pattern(r"[\[{]|\w ?[-+*/%] ?\d").search(source) and not source.startswith(("#", '"', "'"))
    return "it holds no code" if all(idle) and not is_a_formula else ""
