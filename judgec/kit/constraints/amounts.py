"""How many: `under(100)`, `between(3, 5)`, `at_most("{{limit}}")`."""

import math
from typing import NamedTuple

from judgec.kit.constraints.base import Variables, fill

# A whole number, or a `{{variable}}` that holds one.
Number = int | str

_OPPOSITES = {"under": "at_least", "at_least": "under", "over": "at_most", "at_most": "over"}
_WORDING = {"under": "fewer than", "over": "more than"}
_ABOUT = 0.2


class Amount(NamedTuple):
    """A range of counts. Build one with `exactly`, `at_least`, `at_most`, `under`, `over`, `between` or `about`."""

    relation: str
    numbers: tuple[Number, ...]

    def bounds(self, vars: Variables = None) -> tuple[float, float]:
        """The lowest and highest count allowed, both included."""
        first, last = _resolve(self.numbers[0], vars), _resolve(self.numbers[-1], vars)
        if self.relation == "about":
            slack = max(1, round(first * _ABOUT))
            return max(1, first - slack), first + slack
        low = {"under": 0, "at_most": 0, "over": first + 1}.get(self.relation, first)
        return low, {"over": math.inf, "at_least": math.inf, "under": last - 1}.get(self.relation, last)

    def allows(self, count: int, vars: Variables = None) -> bool:
        low, high = self.bounds(vars)
        return low <= count <= high

    def describe(self, vars: Variables = None) -> str:
        numbers = self.numbers if vars is None else tuple(_resolve(number, vars) for number in self.numbers)
        if self == exactly(0):
            return "no"
        if self.relation == "between":
            return f"{numbers[0]} to {numbers[1]}"
        if self.relation == "about" and isinstance(numbers[0], int):
            return "about {} ({} to {})".format(numbers[0], *self.bounds(vars))
        return f"{_WORDING.get(self.relation, self.relation.replace('_', ' '))} {numbers[0]}"

    def __repr__(self) -> str:
        return f"{self.relation}({', '.join(map(repr, self.numbers))})"


def exactly(number: Number) -> Amount:
    """That many and no other; `exactly(0)` means none."""
    return Amount("exactly", (number,))


def at_least(number: Number) -> Amount:
    """That many or more."""
    return Amount("at_least", (number,))


def at_most(number: Number) -> Amount:
    """That many or fewer."""
    return Amount("at_most", (number,))


def under(number: Number) -> Amount:
    """Strictly fewer."""
    return Amount("under", (number,))


def over(number: Number) -> Amount:
    """Strictly more."""
    return Amount("over", (number,))


def between(low: Number, high: Number) -> Amount:
    """A range with both ends included."""
    return Amount("between", (low, high))


def about(number: Number) -> Amount:
    """Within a fifth of that many, either way."""
    return Amount("about", (number,))


NONE, SOME = exactly(0), at_least(1)


def opposite(amount: Amount) -> Amount | None:
    """Every count that `amount` rules out, when those form one range."""
    if amount in (NONE, SOME):
        return SOME if amount == NONE else NONE
    return Amount(_OPPOSITES[amount.relation], amount.numbers) if amount.relation in _OPPOSITES else None


def both(first: Amount, second: Amount) -> Amount | None:
    """The range that one lower and one upper bound make."""
    lower, upper = (first, second) if first.relation in ("at_least", "over") else (second, first)
    if lower.relation not in ("at_least", "over") or upper.relation not in ("at_most", "under"):
        return None
    low, high = lower.numbers[0], upper.numbers[0]
    if isinstance(low, int) and isinstance(high, int):
        low, high = low + (lower.relation == "over"), high - (upper.relation == "under")
        return between(low, high) if low <= high else None
    return between(low, high) if (lower.relation, upper.relation) == ("at_least", "at_most") else None


def _resolve(number: Number, variables: Variables) -> int:
    if isinstance(number, int):
        return number
    text = " ".join(fill(number, variables)).strip()
    digits = text.replace(",", "").removesuffix(".0")  # Spreadsheets turn 100 into 100.0.
    if not digits.isdecimal() or len(digits) > 12:
        raise ValueError(f"{number} must be a whole number, but this row has {text[:40]!r}. Correct its vars.")
    return int(digits)
