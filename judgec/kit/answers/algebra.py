"""Comparing expressions with SymPy, by their values at fixed points, which is far quicker than simplifying them."""

from fractions import Fraction
from typing import Any

import sympy
import sympy.assumptions.wrapper

from judgec.kit.answers.expressions import Tree, difference, read_expression

_DIGITS, _TOLERANCE, _ZERO = 120, sympy.Float("1e-60"), sympy.Float("1e-100")
_CONSTANTS = {"pi": sympy.pi.evalf(_DIGITS), "e": sympy.E.evalf(_DIGITS), "i": sympy.I, "oo": sympy.oo}
_OPERATIONS = {"+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow, "abs": sympy.Abs, "root": sympy.root}
_STAY_SMALL, _LARGEST_ARGUMENT = ("+", "*", "abs", "root", "log", "ln", "floor", "ceiling"), 1e5
# Symbols take a value near each of these. The last is negative, which tells |x| from x.
_POINTS = (0.37, 1.61, 2.83, -1.29)


def are_equal(first: Tree, second: Tree) -> bool:
    pairs = _values(first, second)
    # At the negative point, roots and logarithms of equal expressions can land on different branches.
    if any(word in repr((first, second)) for word in ("'root'", "'log'", "'ln'")):
        pairs.pop()
    return all(_is_close(one, other) for one, other in pairs)


def are_proportional(first: Tree, second: Tree, *, same_sign: bool) -> bool:
    """Whether one is a constant multiple of the other, as the sides of equivalent equations are."""
    pairs = _values(first, second)
    if any(one == 0 or other == 0 for one, other in pairs):
        return False
    ratios = [sympy.N(one / other, _DIGITS) for one, other in pairs]
    return all(_is_close(ratios[0], ratio) for ratio in ratios) and not (same_sign and complex(ratios[0]).real < 0)


def real_value(tree: Tree) -> Fraction | None:
    """The value of a real constant."""
    if _symbols(tree):
        return None
    value = _evaluate(tree, {})
    return Fraction(str(value)) if value.is_Float and abs(value) < 1e300 and abs(value) > 1e-300 else None


def _values(first: Tree, second: Tree) -> list[tuple[Any, Any]]:
    names = sorted(_symbols(first) | _symbols(second))
    places = [
        {name: sympy.Float(point + 0.113 * (at + 1) ** (1.5 + point / 7), _DIGITS) for at, name in enumerate(names)}
        for point in _POINTS
    ]
    return [(_evaluate(first, place), _evaluate(second, place)) for place in places[: None if names else 2]]


def _symbols(tree: Tree) -> set[str]:
    if isinstance(tree, tuple):
        return set().union(*map(_symbols, tree[1:]))
    return {tree} - _CONSTANTS.keys() if isinstance(tree, str) else set()


def _evaluate(tree: Tree, place: dict[str, Any]) -> Any:
    """Each step becomes a number at once, so SymPy never sets out to simplify."""
    if isinstance(tree, Fraction):
        return sympy.N(sympy.Rational(tree.numerator, tree.denominator), _DIGITS)
    if isinstance(tree, str):
        return place[tree] if tree in place else _CONSTANTS[tree]
    name, operands = tree[0], [_evaluate(operand, place) for operand in tree[1:]]
    if name not in ("+", "*") and not all(operand.is_finite for operand in operands):
        return sympy.nan
    if name not in _STAY_SMALL and any(_size(operand) > _LARGEST_ARGUMENT for operand in operands[name == "^" :]):
        raise OverflowError
    if name in ("floor", "ceiling"):
        operands = [sympy.N(operands[0], _DIGITS // 2)]
    if name == "factorial" and operands[0].is_negative and float(operands[0]).is_integer():
        return sympy.nan
    if name == "binomial":
        return _evaluate(("*", ("factorial", tree[1]), ("^", _orderings(*tree[1:]), Fraction(-1))), place)
    if name == "root" and isinstance(tree[2], Fraction) and tree[2] % 2 == 1 and operands[0].is_negative:
        return -sympy.root(-operands[0], operands[1])
    return sympy.N((_OPERATIONS.get(name) or getattr(sympy, name))(*operands), _DIGITS)


def _orderings(total: Tree, chosen: Tree) -> Tree:
    return ("*", ("factorial", chosen), ("factorial", difference(total, chosen)))


def _size(value: Any) -> float:
    return abs(complex(value)) if value.is_finite else 0.0


def _is_close(one: Any, other: Any) -> bool:
    if not (one.is_finite and other.is_finite):
        return one == other and one in (sympy.oo, -sympy.oo)
    size = max(map(_magnitude, (one, other)))
    return bool(size < _ZERO or _magnitude(one - other) <= _TOLERANCE * size)


def _magnitude(value: Any) -> Any:
    return max(map(abs, value.as_real_imag()))


# SymPy imports parts of itself at first use, which a locked worker cannot do.
for _sample in (r"\sqrt{8}+\sin(x)^2/\log_2 3+e^{i\pi/5}", r"\lfloor \pi\rfloor x!+|1-\sqrt2|\binom{x}{2}+\arctan 2"):
    are_equal(read_expression(_sample), read_expression(r"\sqrt[3]{-2}/(1+i)+\cos(\pi/7)"))
