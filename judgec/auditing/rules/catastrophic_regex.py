import re
from collections.abc import Iterator
from typing import Any

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, program
from judgec.auditing.rules.regexes import parse, spelled_patterns

_ALPHABET = frozenset(map(chr, range(256)))
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_MANY = 20


def _searching(pattern: str) -> str:
    return program(f"return float(bool(re.search(r'{pattern}', case.response)))", top="import re")


class CatastrophicRegex(Rule):
    CHECK = Check(
        "S104",
        "error",
        "catastrophic regular expression",
        "A repeated group can match the same text in many ways. When the match fails it tries them all, so one "
        "ordinary sentence can take hours.",
        "Make the parts of the group exclusive, or make the inner repeat possessive (`++`).",
    )
    VALID = tuple(
        map(_searching, (r"^(\w++\s?)+$", r"(?:\s+\w+)*$", r"([A-Z][a-z]+\s*)+!", r"(ab|ac)+$", r"(\d+,){3}"))
    )
    INVALID = tuple(map(_searching, (r"^(\w+\s?)+$", r"(a+)+b", r"(.*,)*;", r"(a|aa)+$", r"(?:x|\w+)*!")))

    def findings(self) -> Iterator[Finding]:
        for literal, pattern, flags in spelled_patterns(self.source):
            try:
                is_ambiguous = _has_ambiguous_repeat(parse(pattern, flags))
            except (re.error, OverflowError, RecursionError):
                continue
            if is_ambiguous:
                yield self.at(literal, "This pattern can take exponential time.")


def _has_ambiguous_repeat(items: Any) -> bool:
    for operation, operand in _flatten(items):
        if operation.name in ("MAX_REPEAT", "MIN_REPEAT"):
            if (operand[1] > _MANY and _splits_many_ways(_flatten(operand[2]))) or _has_ambiguous_repeat(operand[2]):
                return True
        elif operation.name == "BRANCH" and any(map(_has_ambiguous_repeat, operand[1])):
            return True
    return False


def _splits_many_ways(body: list[Any]) -> bool:
    """Whether a stretchable part of the body could also swallow everything else that the body requires."""
    if len(body) == 1 and body[0][0].name == "BRANCH":
        return any(_splits_many_ways(_flatten(branch)) for branch in body[0][1][1])
    for stretchable in body:
        others = [item for item in body if item is not stretchable and not _is_optional(item)]
        if _stretches(stretchable, alone=not others) and all(_first(item) & _first(stretchable) for item in others):
            return True
    return False


def _flatten(items: Any) -> list[Any]:
    return [part for item in items for part in (_flatten(item[1][3]) if item[0].name == "SUBPATTERN" else [item])]


def _stretches(item: Any, *, alone: bool) -> bool:
    operation, operand = item
    if operation.name == "BRANCH":
        return not alone and _is_optional(item)
    return operation.name in ("MAX_REPEAT", "MIN_REPEAT") and operand[1] > max(operand[0], int(alone))


def _is_optional(item: Any) -> bool:
    operation, operand = item
    if operation.name == "BRANCH":
        return any(all(map(_is_optional, _flatten(branch))) for branch in operand[1])
    return bool(operation.name.endswith("_REPEAT") and operand[0] == 0)


def _first(item: Any) -> frozenset[str]:
    """The characters that an item can start with."""
    operation, operand = item
    match operation.name:
        case "LITERAL":
            return frozenset(chr(operand))
        case "NOT_LITERAL":
            return _ALPHABET - {chr(operand)}
        case "ANY":
            return _ALPHABET - {"\n"}
        case "RANGE":
            return frozenset(letter for letter in _ALPHABET if operand[0] <= ord(letter) <= operand[1])
        case "CATEGORY":
            members = frozenset(re.findall(_CATEGORIES[operand.name.rpartition("_")[2]], "".join(_ALPHABET)))
            return _ALPHABET - members if "_NOT_" in operand.name else members
        case "IN":
            members = frozenset().union(*map(_first, operand))
            return _ALPHABET - members if operand[0][0].name == "NEGATE" else members
        case "BRANCH":
            return frozenset().union(*(_first(each) for branch in operand[1] for each in _flatten(branch)[:1]))
        case "MAX_REPEAT" | "MIN_REPEAT":
            return frozenset().union(*map(_first, _flatten(operand[2])[:1]))
    return frozenset()
