"""The one slip that is forgiven in JSON, and where a broken value ends.

Libraries that repair JSON also close what was cut short, so half a row would pass for a whole one.
"""

import re

_STRING = r'"(?:[^"\\]|\\.)*+(?:"|\\?\Z)'
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[{{}}\[\]]", re.DOTALL)


def without_trailing_commas(text: str) -> str:
    return _STRING_OR_LAST_COMMA.sub(r"\1", text)


def closing_bracket(text: str, start: int = 0) -> int | None:
    """The position after the bracket that closes the value at `start`, or None if it never closes."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        depth += (token[0] in "{[") - (token[0] in "}]")
        if depth <= 0 and token[0] in "}]":
            return token.end()
    return None
