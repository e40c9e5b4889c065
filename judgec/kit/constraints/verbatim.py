"""Constraints that take a text character for character."""

import re
from typing import NamedTuple

from judgec.kit.constraints.base import VARIABLE, Check, Variables, fill, look_up, quote, value
from judgec.kit.lazy import pattern

_ASCII_CLASSES = {"d": "0-9", "w": "A-Za-z0-9_"}
# Where JavaScript's syntax differs from Python's, outside a character class.
_FROM_JAVASCRIPT = {"$": r"\Z", "(?<": "(?P<", "[^]": r"[\s\S]", ".": "[^\n\r\u2028\u2029]"}
_JAVASCRIPT_PIECE = r"(?s)\\k<\w+>|\\.|\[\^\]|\[(?:\\.|[^\]\\])*+\]|\(\?<(?![=!])|[$.]"
_FIELD = r'[\s,]*+(?:"((?:\\["\\]|""|[^"])*+)"\s*+(?=,|\Z)|([^",][^,]*+))'


@value
class Equals(NamedTuple):
    """The text is `expected`, in the same case and with the same marks. With `trim`, spaces round it aside."""

    expected: str
    trim: bool = True

    def describe(self) -> str:
        return f"is exactly {quote(self.expected)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        options = fill(self.expected, vars)
        met = text.strip() in map(str.strip, options) if self.trim else text in options
        return Check(met, f"is {quote(text[:61])}; wanted exactly {quote(options)}")


@value
class Substring(NamedTuple):
    """One of `terms`, or `every` one, occurs even inside a word; or the text opens with it, if `at_start`. With
    `commas`, a term is itself a comma-separated list."""

    terms: tuple[str, ...]
    every: bool = False
    ignore_case: bool = False
    at_start: bool = False
    commas: bool = False

    def describe(self) -> str:
        terms = quote(self.terms, "and" if self.every else "or")
        return f"{'starts with' if self.at_start else 'contains'} the substring {terms}"

    def check(self, text: str, vars: Variables = None) -> Check:
        terms, fold = fill(self.terms, vars), str.lower if self.ignore_case else str
        terms = tuple(part for term in terms for part in comma_separated(term)) if self.commas else terms
        holds = fold(text).startswith if self.at_start else fold(text).__contains__
        missing = tuple(term for term in terms if not holds(fold(term)))
        if not missing or (not self.every and len(missing) < len(terms)):
            return Check(True, self._replace(terms=tuple(term for term in terms if term not in missing)).describe())
        return Check(False, f"does not {'start with' if self.at_start else 'contain'} {quote(missing)}")


def comma_separated(listed: str) -> list[str]:
    """The terms of a list such as `"red, ripe",plum`."""
    terms, position = [], 0
    while listed[position:].strip(", \t\r\n"):
        field = pattern(_FIELD).match(listed, position)
        if field is None:
            raise ValueError(f"has a stray quotation mark in {quote(listed)}")
        terms.append(field[2].strip() if field[2] else pattern(r'\\(["\\])|"(")').sub(r"\1\2", field[1]))
        position = field.end()
    return terms


@value
class Regex(NamedTuple):
    """A regular expression matches somewhere, or the `whole` text without the spaces round it. A `source` that is one
    variable is the expression; a variable inside one is literal text. With `javascript`, it is read as there."""

    source: str
    whole: bool = False
    javascript: bool = False

    def describe(self) -> str:
        return f"matches {quote(self.source)}{' in full' * self.whole}"

    def compiled(self, vars: Variables = None) -> re.Pattern[str]:
        """The expression, with its variables filled in."""
        escape = str if self.javascript or pattern(VARIABLE).fullmatch(self.source) else re.escape
        source = pattern(VARIABLE).sub(lambda name: escape(str(look_up(name[1], vars))), self.source)
        try:
            return re.compile(pattern(_JAVASCRIPT_PIECE).sub(_in_python, source) if self.javascript else source)
        except (re.error, OverflowError) as error:
            raise ValueError(f"{quote(source)} is not a regular expression: {error}.") from None

    def check(self, text: str, vars: Variables = None) -> Check:
        compiled = self.compiled(vars)
        match = compiled.fullmatch(text.strip()) if self.whole else compiled.search(text)
        if match is None:
            return Check(False, f"does not match {quote(fill(self.source, vars))}{' in full' * self.whole}")
        return Check(True, f"{quote(match[0])} matches")


def _in_python(piece: re.Match[str]) -> str:
    written = piece[0]
    if written in _FROM_JAVASCRIPT:
        return _FROM_JAVASCRIPT[written]
    if written[0] == "[":
        return pattern(r"\\(.)").sub(lambda escape: _ASCII_CLASSES.get(escape[1], escape[0]), written)
    if written.startswith("\\k<"):
        return f"(?P={written[3:-1]})"
    return f"(?a:{written})" if written[1] in "dDwWbB" else written


@value
class Boxed(NamedTuple):
    r"""The text has a `\boxed{...}`, and its last one is closed and holds something."""

    def describe(self) -> str:
        return r"has its final answer in \boxed{}"

    def check(self, text: str, vars: Variables = None) -> Check:
        starts = [box.end() for box in pattern(r"\\boxed\s*+\{").finditer(text)]
        if not starts:
            return Check(False, r"has no \boxed{}")
        depth = 1
        for brace in pattern(r"\\.|[{}]").finditer(text, starts[-1]):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                content = text[starts[-1] : brace.start()]
                is_filled = bool(pattern(r"\\text|\\q?quad|\\[ ,;!]|[\s{}~.]").sub("", content))
                return Check(is_filled, f"boxes {quote(content)}" if is_filled else "the box is empty")
        return Check(False, "the last box is never closed")
