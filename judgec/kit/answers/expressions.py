"""Reading an expression into a tree. Nothing in the text is ever evaluated as code."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

from judgec.kit.lazy import pattern

# A number, a symbol's name, or an operation's name with its operands.
Tree: TypeAlias = Fraction | str | tuple[Any, ...]

_FUNCTIONS = "arcsin arccos arctan asin acos atan sinh cosh tanh sin cos tan cot sec csc exp log ln abs".split()  # noqa: SIM905
_GREEK = "alpha beta gamma delta epsilon theta lambda mu nu rho sigma tau phi varphi psi omega".split()  # noqa: SIM905
_NAMES = "|".join([*_FUNCTIONS, *_GREEK, "sqrt", "pi", "infinity", "infty", "inf"])
_TOKEN = (
    r"\d*\.\d*\\overline\s*(?:\{\d+\}|\d)|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?"
    rf"|\\[a-zA-Z]+|(?:{_NAMES})|\S"
)
_MIXED = r"(?<![\w.^/}])(\d+)(?: ?\\frac ?(?:\{(\d+)\}|(\d)) ?(?:\{(\d+)\}|(\d))| (\d+)/(\d+)\b)"
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "lfloor": "rfloor", "lceil": "rceil"}
_ENCLOSING = {"|": "abs", "lfloor": "floor", "lceil": "ceiling"}
_NEVER_STARTS_A_FACTOR = frozenset({"", "+", "-", "*", "/", ":", ")", "]", "}", "rfloor", "rceil"})
_MOST_BITS, _MOST_TOKENS = 50_000, 200
_MINUS_ONE = Fraction(-1)


class NotMaths(ValueError):
    """The text is not an expression that can be read."""


def read_expression(text: str) -> Tree:
    # Four letters in a row are a word, not a product.
    if pattern(r"[^\W\d_]{4}").search(pattern(rf"\\[a-zA-Z]+|{_NAMES}").sub(" ", text)):
        raise NotMaths(text)
    tokens = [token.lstrip("\\") for token in pattern(_TOKEN).findall(pattern(_MIXED).sub(_mixed_number, text))]
    if len(tokens) > _MOST_TOKENS:
        raise NotMaths(text)
    reader = _Reader(tokens)
    tree = reader.sum()
    if reader.tokens:
        raise NotMaths(text)
    return tree


def _mixed_number(found: Any) -> str:
    whole, top, bottom = filter(None, found.groups())
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) else str(found[0])


def _apply(operation: str, *operands: Any) -> Tree:
    """Rational arithmetic is done at once and exactly. OverflowError if the result would be too large to hold."""
    if all(isinstance(operand, Fraction) for operand in operands):
        first, last = operands[0], operands[-1]
        if operation in ("+", "*"):
            return Fraction(first + last if operation == "+" else first * last)
        if operation == "^" and last.denominator == 1 and (first or last > 0):
            if (max(abs(first.numerator), first.denominator).bit_length() - 1) * abs(last) > _MOST_BITS:
                raise OverflowError
            return Fraction(first**last)
        if operation in ("factorial", "binomial") and all(each.denominator == 1 and each >= 0 for each in operands):
            if first > _MOST_BITS // 12:
                raise OverflowError
            return Fraction(math.factorial(int(first)) if len(operands) == 1 else math.comb(int(first), int(last)))
    return (operation, *operands)


def difference(left: Tree, right: Tree) -> Tree:
    return _apply("+", left, _apply("*", _MINUS_ONE, right))


def product(left: Tree, right: Tree) -> Tree:
    return _apply("*", left, right)


def _quotient(top: Tree, bottom: Tree) -> Tree:
    return _apply("*", top, _apply("^", bottom, _MINUS_ONE))


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self._is_between_bars = False

    def sum(self) -> Tree:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = _apply("+", tree, self._product()) if sign == "+" else difference(tree, self._product())
        return tree

    def _next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _take(self, *wanted: str) -> str:
        return self.tokens.pop() if self._next() in wanted else ""

    def _factor_follows(self) -> bool:
        return self._next() not in _NEVER_STARTS_A_FACTOR and not (self._next() == "|" and self._is_between_bars)

    def _product(self) -> Tree:
        tree = self._signed()
        while True:
            if self._take("/", ":"):
                tree = _quotient(tree, self._signed())
            elif self._take("*"):
                tree = product(tree, self._signed())
            elif not self._factor_follows():
                return tree
            elif isinstance(tree, Fraction) and self._next()[-1].isdigit():
                raise NotMaths("numbers side by side")
            else:
                tree = product(tree, self._power())

    def _signed(self) -> Tree:
        if sign := self._take("-", "+"):
            return product(_MINUS_ONE, self._signed()) if sign == "-" else self._signed()
        return self._power()

    def _power(self) -> Tree:
        tree = self._atom()
        while mark := self._take("!", "°"):
            tree = _apply("factorial", tree) if mark == "!" else product(tree, _quotient("pi", Fraction(180)))
        return _apply("^", tree, self._signed()) if self._take("^") else tree

    def _argument(self) -> Tree:
        """Without braces LaTeX takes one digit, as in `\\frac12`."""
        if self._next().isdigit() and len(digits := self._next()) > 1:
            self.tokens[-1:] = [digits[1:], digits[0]]
        return self._atom()

    def _atom(self) -> Tree:
        token = self.tokens.pop() if self.tokens else ""
        if token in _CLOSERS:
            return self._enclosed(token)
        if pattern(r"\.?[0-9]|\.\\").match(token):
            return _number(token)
        if token in ("frac", "binom"):
            top, bottom = self._argument(), self._argument()
            return _quotient(top, bottom) if token == "frac" else _apply("binomial", top, bottom)
        if token == "sqrt":
            degree = self._atom() if self._next() == "[" else Fraction(2)
            return ("root", self._atom(), degree)
        if token in _FUNCTIONS:
            return self._call(token)
        if token in ("infinity", "infty", "inf"):
            return "oo"
        if token in ("pi", *_GREEK) or (len(token) == 1 and token.isalpha()):
            return f"{token}_{self._argument()}" if self._take("_") else token
        raise NotMaths(token)

    def _enclosed(self, opener: str) -> Tree:
        outside, self._is_between_bars = self._is_between_bars, opener == "|"
        tree = self.sum()
        self._is_between_bars = outside
        if not self._take(_CLOSERS[opener]):
            raise NotMaths(opener)
        return (_ENCLOSING[opener], tree) if opener in _ENCLOSING else tree

    def _call(self, name: str) -> Tree:
        base = [self._argument()] if name == "log" and self._take("_") else []
        exponent = self._argument() if self._take("^") else Fraction(1)
        if self._next() in ("(", "{"):
            argument = self._atom()
        else:
            argument = self._signed()
            while self._factor_follows() and self._next() not in (*_FUNCTIONS, "("):
                argument = product(argument, self._power())
        name = name.replace("arc", "a")
        if exponent == -1 and name in ("sin", "cos", "tan"):
            return (f"a{name}", argument)
        return ("^", (name, argument, *base), exponent)


def _number(token: str) -> Fraction:
    start, _, rest = token.partition("\\overline")
    if not rest:
        return Fraction(token)
    repeated, places = rest.strip("{} "), len(start.partition(".")[2])
    return Fraction(f"0{start}0") + Fraction(int(repeated), (10 ** len(repeated) - 1) * 10**places)
