"""Reading an answer as a typed value: an amount, a relation, or a collection of values."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from judgec.kit.answers.expressions import NotMaths, Tree, product, read_expression
from judgec.kit.answers.notation import split_outside_brackets
from judgec.kit.lazy import pattern

_CURRENCIES = {"¤": "usd", "€": "eur", "£": "gbp", "¥": "yen", "₹": "rupee"}
_SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12}
_ROUGHLY = r"(?i)^(?:(?:about|approximately|approx\.|around|roughly|exactly|nearly|just|only|[≈~=]) ?)+"
_THOUSANDS = r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)"
# Stuck to a number, one letter is a variable, and so are two unless they are a common unit.
_UNIT = (
    r"(?:(?<=[\d})] )|(?<=\\pi )|(?<=[\d}])(?=[%°]| ?(?:[ckm]m|[km]g|m[lLs]|ft|lbs?|oz|mph|hrs?|mins?|st|nd|rd|th)\b))"
    r" ?((?:[%°]|(?!(?:pi|sqrt|sin|cos|tan|log|ln|[a-fijknp-rt-z]|[xyz]{2,3})\b)[^\W\d_])"
    r"(?:[^\W\d_]|[ /.'-](?=[^\W\d_])|\^\{?-?\d\}?)*)$"
)
_CHANGES_THE_VALUE = r"\b(?:not|or|plus|minus|squared|cubed|factorial|wrong|incorrect)\b"
_NAME = r"\\?[A-Za-z]+(?:_\{?\w+\}?)?'?(?: ?\([\w, ]+\))?|\([a-z](?:, ?[a-z])+\)|\\(?:angle|triangle) ?\w+"
_MATRIX = r"(?s)[(\[]?\\begin\{(?:[pb]?matrix|array)\}(?:\{[lcr]+\})?(.*)\\end\{\w+\}[)\]]?"
MATRIX = "matrix"
_FLIPPED = {">": "<", "≥": "≤"}


class Amount(NamedTuple):
    tree: Tree
    unit: str = ""
    # Half a step of its last decimal place, if it was written as a decimal and so may be rounded.
    slack: Fraction = Fraction(0)


class Relation(NamedTuple):
    sign: str
    left: Tree
    right: Tree


class Named(NamedTuple):
    """A value given as `name = value`."""

    name: str
    value: "Value"


class Collection(NamedTuple):
    """`kind` is its two brackets for a tuple or interval, "{}" for a set, "∪", "," for a bare list, "or",
    or `MATRIX` for a matrix and its rows."""

    kind: str
    items: tuple["Value", ...]


Value: TypeAlias = Amount | Relation | Named | Collection


def read_value(text: str) -> Value | None:
    """The value of text that `plain` has cleaned, or None if it is not mathematics."""
    try:
        return _value(text) if len(text) < 600 else None
    except (ValueError, RecursionError):
        return None


def _value(text: str) -> Value:
    text = pattern(_ROUGHLY).sub("", text.strip(" \n.,;"))
    if matrix := pattern(_MATRIX).fullmatch(text):
        rows = [[_value(cell) for cell in row.split("&")] for row in matrix[1].split("\v") if row.strip()]
        items = [row[0] if len(row) == 1 else Collection(MATRIX, tuple(row)) for row in rows]
        return items[0] if len(items) == 1 else Collection(MATRIX, tuple(items))
    # In brackets, "(1,200)" is a pair, unless other commas are followed by a space.
    if ", " in text or not pattern(r"[(\[]|\\\{").search(text):
        text = pattern(_THOUSANDS).sub(lambda found: found[0].replace(",", ""), text)
    parts = split_outside_brackets(r"[,;]? *\b(?:or|and)\b|[,;\n]", text)
    if len(parts) > 1:
        values = [_value(part) for part in parts[::2] if part]
        spread = [item for each in values for item in _either_sign(each)]
        return Collection("or" if any(part.endswith("or") for part in parts[1::2]) else ",", tuple(spread))
    if "\\pm" in text:
        return Collection("or", tuple(_value(text.replace("\\pm", sign)) for sign in "+-"))
    if len(parts := split_outside_brackets("[=≈∈<>≤≥]", text)) > 1:
        return _relation(parts[::2], parts[1::2])
    if len(parts := split_outside_brackets("∪", text)) > 1:
        return Collection("∪", tuple(map(_value, parts[::2])))
    return _bracketed(text) or _amount(text)


def _either_sign(value: Value) -> tuple[Value, ...]:
    return value.items if isinstance(value, Collection) and value.kind == "or" else (value,)


def _bracketed(text: str) -> Value | None:
    if found := pattern(r"(?s)\\\{(.*)\\\}|\{(.*,.*)\}").fullmatch(text):
        inner, kind = found[1] or found[2] or "", "{}"
    elif pattern(r"(?s)[(\[].*,.*[)\]]").fullmatch(text):
        inner, kind = text[1:-1], text[0] + text[-1]
    else:
        return None
    return Collection(kind, tuple(_value(part) for part in split_outside_brackets(",", inner)[::2] if part))


def _relation(sides: list[str], signs: list[str]) -> Value:
    if set(signs) <= set("=≈∈"):
        # In "1/3 ≈ 0.33" the exact side is the answer.
        last = sides[-2] if signs[-1] == "≈" and len(sides) > 2 else sides[-1]
        if pattern(_NAME).fullmatch(sides[0]):
            return Named(sides[0].replace(" ", ""), _value(last))
        if len(sides) > 2 or not pattern(r"(?<![a-zA-Z\\])[a-zA-Z](?![a-zA-Z]{2})").search(sides[0]):
            return _value(last)
        return Relation("=", read_expression(sides[0]), read_expression(last))
    if set(signs) <= set(_FLIPPED):
        sides, signs = sides[::-1], [_FLIPPED[sign] for sign in reversed(signs)]
    if not set(signs) <= set("<≤"):
        raise NotMaths(signs)
    is_variable = [bool(pattern("[a-zA-Z]").fullmatch(side)) for side in sides]
    if is_variable == [True, False]:
        sides, signs = ["-inf", *sides], ["<", *signs]
    elif is_variable == [False, True]:
        sides, signs = [*sides, "inf"], [*signs, "<"]
    elif len(sides) == 2:
        return Relation(signs[0], *map(read_expression, sides))
    elif is_variable != [False, True, False]:
        raise NotMaths(sides)
    brackets = "(["[signs[0] == "≤"] + ")]"[signs[1] == "≤"]
    return Named(sides[1], Collection(brackets, (_amount(sides[0]), _amount(sides[2]))))


def _amount(text: str) -> Amount:
    unit, scale = "", Fraction(1)
    if money := pattern("(-?)(?:US)?([¤€£¥₹]) ?(.+)").fullmatch(text):
        unit, text = _CURRENCIES[money[2]], money[1] + money[3]
    if (written := pattern(_UNIT).search(text)) and not pattern(r"\\(?:sin|cos|tan)").search(text):
        text, words = text[: written.start()].strip(), written[1].lower().split()
        if pattern(_CHANGES_THE_VALUE).search(written[1]):
            raise NotMaths(text)
        if words[0] in _SCALES:
            scale = Fraction(10 ** _SCALES[words.pop(0)])
        unit = unit or " ".join(words)
    decimal = pattern(r"-?\d*\.(\d+)").fullmatch(text)
    slack = scale / 2 / 10 ** len(decimal[1]) if decimal else Fraction(0)
    tree = read_expression(text)
    return Amount(tree if scale == 1 else product(tree, scale), unit, slack)
