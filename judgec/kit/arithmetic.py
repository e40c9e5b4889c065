"""Checking the sums that a text writes out."""

import ast
import operator
from collections.abc import Callable
from typing import NamedTuple

from judgec.kit.lazy import pattern

_RUN = r"[\d(-][\d.,()+*/^%= -]{4,200}+"
_OPERATIONS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_SYMBOLS = (("\\times", "*"), ("\\cdot", "*"), ("\\div", "/"), ("×", "*"), ("÷", "/"), ("−", "-"), ("\\$", ""))
_PERCENTAGE = r"(?<![\d.,])([\d.]{1,8}+)% of [$€£]?(\d[\d,.]{0,15}+) (?:is|=|equals) (?=[$€£]?\d)"
_MOST_CHECKED = 200


class Equation(NamedTuple):
    """A written sum such as "12 * 4 = 48", and whether it `holds`, allowing for rounding."""

    text: str
    holds: bool


def equations(text: str) -> tuple[Equation, ...]:
    """The sums in a text that consist of numbers alone. Algebra is left out."""
    if "% of " in text:
        text = pattern(_PERCENTAGE).sub(r"\1 / 100 * \2 = ", text)
    if "=" not in text:
        return ()
    for symbol, plain in _SYMBOLS:
        text = text.replace(symbol, plain)
    text = pattern(r"(?<=[\d)]) x (?=[\d(])").sub(" * ", pattern("[$€£]").sub("", text.replace("**", "")))
    found: list[Equation] = []
    for run in pattern(_RUN).finditer(text):
        if "=" not in run[0]:
            continue
        sides = run[0].rstrip(" .,").split("=")
        # A side that touches a letter or an operator is part of something larger, such as "2x + 3".
        before, after = text[max(0, run.start() - 3) : run.start()], text[run.end() : run.end() + 3]
        if pattern(r"(?:[\w}\\√^]|[+*/^] ?|\b(?:of|[a-z]) )$").search(before) or run[0].startswith("- "):
            sides[0] = ""
        if pattern(r"[\w\\{√!]" if run[0][-1] != " " else r"[a-z]\b|of\b|[Rr]em").match(after):
            sides[-1] = ""
        for left, right in zip(sides, sides[1:], strict=False):  # noqa: RUF007
            if (holds := _holds(left.strip(), right.strip())) is not None:
                found.append(Equation(f"{left.strip()} = {right.strip()}", holds))
        if len(found) >= _MOST_CHECKED:
            break
    return tuple(found)


def _holds(left: str, right: str) -> bool | None:
    if not pattern(r"[\d)] ?[-+*/^] ?[\d(]").search(left):
        return None
    computed, claimed = _value(left), _value(right)
    if computed is None or claimed is None:
        return None
    decimals = len(right.rstrip("%").partition(".")[2])
    # A whole number must be the nearest one; decimals may be cut as well as rounded.
    slack = 10.0**-decimals if decimals else 0.5
    readings = [(computed, claimed)]
    if right.endswith("%"):
        readings = [(computed * 100, claimed * 100), (computed, claimed * 100)]
    # Decimals on the left are often rounded themselves.
    relative = 1e-3 if "." in left else 1e-12
    return any(abs(have - want) <= slack + relative * abs(have) for have, want in readings)


def _value(expression: str) -> float | None:
    expression = pattern(r"(?<=\d),(?=\d{3}\b)").sub("", expression).replace("^", "**")
    expression = pattern(r"(?<![\d.])([\d.]++)%").sub(r"(\1/100)", expression)
    if pattern(r"[\d)] ?\(").search(expression):
        expression = pattern(r"(?<=[\d)]) ?\(").sub("*(", expression)
    try:
        return float(_evaluate(ast.parse(expression, mode="eval").body))
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError):
        return None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_evaluate(left), _evaluate(right))
    raise ValueError("not arithmetic")
