"""Constraints that a text is a well-formed document. It is parsed, never run, and nothing that it names is fetched."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from judgec.kit.constraints.base import VARIABLE, Check, Variables, as_text, look_up, value
from judgec.kit.lazy import Parsers, Schemas, pattern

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
        schema_fault = Schemas.load().schema_fault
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
        return _parsed("YAML", text, self.within)


@value
class Xml(NamedTuple):
    """The text is well-formed XML, bare or alone in one code fence. With `within`, prose may surround fences."""

    within: bool = False

    def describe(self) -> str:
        return _described("XML", self.within)

    def check(self, text: str, vars: Variables = None) -> Check:
        return _parsed("XML", text, self.within)


@value
class Python(NamedTuple):
    """The text is Python that compiles, bare or alone in one code fence. With `within`, prose may surround fences."""

    within: bool = False

    def describe(self) -> str:
        return _described("Python", self.within)

    def check(self, text: str, vars: Variables = None) -> Check:
        return _parsed("Python", text, self.within)


def _described(language: str, within: bool) -> str:
    return f"{'contains' if within else 'is'} valid {language}"


def _parsed(language: str, text: str, within: bool) -> Check:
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
            fault = Parsers.load().syntax_fault(language, source)
        except RecursionError:
            return Check(None, f"is nested too deeply to parse as {language}")
        if fault:
            return Check(False, f"is not valid {language}: {fault}")
    return Check(True, _described(language, within))
