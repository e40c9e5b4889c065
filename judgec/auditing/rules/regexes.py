"""Finding and parsing the regular expressions that a program spells out. None of them is run."""

import importlib
import re
import warnings
from collections.abc import Iterator
from typing import Any

import libcst as cst

from judgec.auditing.rules.base import Source, name_of, walk

_FUNCTIONS = frozenset({"compile", "findall", "finditer", "fullmatch", "match", "search", "split", "sub", "subn"})
_FLAGS = {"X": re.VERBOSE, "VERBOSE": re.VERBOSE, "I": re.IGNORECASE, "IGNORECASE": re.IGNORECASE}


def spelled_patterns(source: Source) -> Iterator[tuple[cst.CSTNode, str, int]]:
    """(literal, pattern, flags) for patterns given directly, by a name, or by a loop over a list of them."""
    seen = set()
    for call in source.all(cst.Call):
        is_re_call = isinstance(call.func, cst.Attribute) and name_of(call.func.value) == "re"
        if not (is_re_call and name_of(call.func) in _FUNCTIONS and call.args):
            continue
        flags = sum({_FLAGS.get(name.value, 0) for argument in call.args[1:] for name in walk(argument, cst.Name)})
        for literal in _candidates(source, call):
            if isinstance(literal, cst.SimpleString | cst.ConcatenatedString) and literal not in seen:
                seen.add(literal)
                with warnings.catch_warnings(action="ignore"):
                    value = literal.evaluated_value
                if isinstance(value, str):
                    yield literal, value, flags


def parse(pattern: str, flags: int) -> Any:
    """Python's own parse tree of a pattern; raises what `re.compile` would."""
    with warnings.catch_warnings(action="ignore"):
        re.compile(pattern, flags)
        return importlib.import_module("re._parser").parse(pattern, flags)


def _candidates(source: Source, call: cst.Call) -> list[cst.BaseExpression]:
    given = call.args[0].value
    if not isinstance(given, cst.Name):
        return [given]
    loops: list[tuple[cst.CSTNode, cst.For | cst.CompFor]] = [(loop, loop) for loop in source.all(cst.For)]
    loops += [(each, each.for_in) for each in source.all(cst.BaseSimpleComp)]  # type: ignore[type-abstract]
    for scope, loop in loops:
        if name_of(loop.target) == given.value and call in walk(scope, cst.Call):
            listed = source.values_of(loop.iter.value) if isinstance(loop.iter, cst.Name) else [loop.iter]
            return [item.value for each in listed if isinstance(each, cst.List | cst.Tuple) for item in each.elements]
    return source.values_of(given.value)
