"""Whether code in a response is well formed. It is parsed, never run."""

import ast
import json
import textwrap

from judgec.kit.lazy import pattern
from judgec.kit.markdown import CodeBlock

_BRACED = frozenset(
    {"c", "cpp", "c++", "csharp", "cs", "css", "go", "java", "javascript", "js", "kotlin", "php", "sql"}
    | {"swift", "ts", "typescript"}
)
_STRING_OR_COMMENT = r"""//.*|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.){0,200}+'"""
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_LONGEST_PARSED = 50_000


def code_parses(block: CodeBlock) -> bool | None:
    """Python and JSON are parsed, and C-like languages must balance their brackets. None for any other block."""
    if len(block.code) > _LONGEST_PARSED:
        return None
    if block.language in _BRACED:
        return _is_balanced(block.code)
    looks_like_python = not block.language and pattern(r"(?m)^(?:def \w+\(.*:$|import \w+$)").search(block.code)
    try:
        if block.language == "json":
            json.loads(block.code)
        elif (block.language in ("python", "python3", "py") or looks_like_python) and ">>>" not in block.code:
            ast.parse(textwrap.dedent(pattern(r"(?m)^(?:[!%]|pip ).*").sub("", block.code)))
        else:
            return None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _is_balanced(code: str) -> bool:
    expected = []
    for bracket in pattern(r"[()\[\]{}]").findall(pattern(_STRING_OR_COMMENT).sub("", code)):
        if bracket in _CLOSERS:
            expected.append(_CLOSERS[bracket])
        elif not expected or expected.pop() != bracket:
            return False
    return not expected
