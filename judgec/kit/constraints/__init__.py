"""A grammar of constraints that code can decide: length, required words, start and end, case, JSON, language."""

from judgec.kit.constraints.amounts import Amount, about, at_least, at_most, between, exactly, over, under
from judgec.kit.constraints.base import Check, Constraint
from judgec.kit.constraints.counts import Avoids, Contains, ContainsAny, Count, Letter, Parts
from judgec.kit.constraints.documents import Python, Schema, Xml, Yaml
from judgec.kit.constraints.forms import (
    AllOf,
    Either,
    EndsWith,
    InPart,
    Json,
    Language,
    LetterCase,
    Not,
    OneOf,
    StartsWith,
    Wrapped,
)
from judgec.kit.constraints.instructions import Instructions, read_instructions
from judgec.kit.constraints.lenient import find_constraints
from judgec.kit.constraints.strict import parse_constraints
from judgec.kit.constraints.verbatim import Boxed, Equals, Regex, Substring

__all__ = [
    "AllOf",
    "Amount",
    "Avoids",
    "Boxed",
    "Check",
    "Constraint",
    "Contains",
    "ContainsAny",
    "Count",
    "Either",
    "EndsWith",
    "Equals",
    "InPart",
    "Instructions",
    "Json",
    "Language",
    "Letter",
    "LetterCase",
    "Not",
    "OneOf",
    "Parts",
    "Python",
    "Regex",
    "Schema",
    "StartsWith",
    "Substring",
    "Wrapped",
    "Xml",
    "Yaml",
    "about",
    "at_least",
    "at_most",
    "between",
    "exactly",
    "find_constraints",
    "over",
    "parse_constraints",
    "read_instructions",
    "under",
]
