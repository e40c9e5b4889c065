"""Whether two typed values are the same answer: 1 if plainly so, 0 if plainly not, and between for a near thing."""

from fractions import Fraction

from judgec.kit.answers.expressions import Tree, difference, read_expression
from judgec.kit.answers.values import MATRIX, Amount, Collection, Named, Relation, Value
from judgec.kit.lazy import Algebra, pattern
from judgec.kit.numbers import find_quantities
from judgec.kit.tokens import stem

_ROUNDED, _OTHER_WORD_FOR_UNIT = 0.9, 0.8
_UNORDERED = ("{}", ",", "or", "∪")
# Three significant digits.
_FINEST_SLACK = Fraction(1, 200)
_POWERS = {"square": "2", "sq": "2", "cubic": "3"}
_SAME_UNIT = {"°": "degree", "per cent": "%", "cent": "cents", "seconds": "second", "s": "second"}
_MOST_ITEMS = 40


def compare(given: Value, gold: Value, *, in_order: bool = False) -> float:
    """With `in_order`, a list without brackets must keep its order too."""
    if isinstance(given, Collection) and given.kind in (",", "or") and not _has_several(gold):
        # "0.5, or 50%" is one answer, and "11 or 12" is two.
        if isinstance(gold, Named) and any(isinstance(each, Named) and each.name == gold.name for each in given.items):
            return min(compare(each, gold) for each in given.items if getattr(each, "name", gold.name) == gold.name)
        return min((compare(each, gold) for each in given.items[:_MOST_ITEMS]), default=0.0)
    if isinstance(given, Named) and isinstance(gold, Named) and given.name == gold.name:
        return compare(given.value, gold.value, in_order=in_order)
    if (first := _as_relation(given)) and (second := _as_relation(gold)):
        sides = difference(first.left, first.right), difference(second.left, second.right)
        return float(first.sign == second.sign and Algebra.load().are_proportional(*sides, same_sign=first.sign != "="))
    if isinstance(given, Named) or isinstance(gold, Named):
        return compare(_unnamed(given), _unnamed(gold), in_order=in_order)
    if isinstance(given, Amount) and isinstance(gold, Amount):
        return _compare_amounts(given, gold)
    if isinstance(given, Collection) and isinstance(gold, Collection):
        return _compare_collections(given, gold, in_order)
    if isinstance(given, Collection) and given.kind == "{}" and len(given.items) == 1:
        return compare(given.items[0], gold)
    if isinstance(gold, Collection) and gold.kind == "{}" and len(gold.items) == 1:
        return compare(given, gold.items[0])
    return 0.0


def _unnamed(value: Value) -> Value:
    return value.value if isinstance(value, Named) else value


def _has_several(value: Value) -> bool:
    return isinstance(_unnamed(value), Collection)


def _as_relation(value: Value) -> Relation | None:
    if isinstance(value, Named) and isinstance(value.value, Amount) and len(value.name) == 1:
        return Relation("=", read_expression(value.name), value.value.tree)
    return value if isinstance(value, Relation) else None


def _compare_collections(given: Collection, gold: Collection, in_order: bool) -> float:
    if len(given.items) != len(gold.items) or len(gold.items) > _MOST_ITEMS:
        return 0.0
    kinds = {given.kind, gold.kind}
    if kinds <= set(_UNORDERED) and not (in_order and kinds == {","}):
        unmatched, worst = list(given.items), 1.0
        for wanted in gold.items:
            score, at = max((compare(each, wanted), at) for at, each in enumerate(unmatched))
            worst = min(worst, score)
            del unmatched[at]
        return worst
    # Two values in brackets may be an interval, whose brackets matter.
    is_interval = kinds == {"()", "[]"} and len(gold.items) == 2
    is_alike = len(kinds) == 1 or (kinds <= {",", "()", "[]", MATRIX} and not is_interval)
    return min(map(compare, given.items, gold.items), default=1.0) if is_alike else 0.0


def _compare_amounts(given: Amount, gold: Amount) -> float:
    (given_unit, given_size), (gold_unit, gold_size) = _base_unit(given.unit), _base_unit(gold.unit)
    if given_size and gold_size:
        if given_unit != gold_unit:
            return 0.0
        return _compare_numbers(given, gold, given_size / gold_size)
    score = _compare_numbers(given, gold)
    if "%" in (given_unit, gold_unit) and not (given.unit and gold.unit):
        # "25" may stand for 25%, but "0.5" stands for 50% rather than 0.5%.
        is_share = isinstance(gold.tree, Fraction) and abs(gold.tree) < 1 and given_unit == "%"
        as_share = _compare_numbers(given, gold, Fraction(1, 100) if given_unit == "%" else Fraction(100))
        return as_share if is_share else max(as_share, score)
    if not score and {given_unit, gold_unit} <= {"degree", "", "radian", "rad"} and "'pi'" in repr((given, gold)):
        in_radians = [("*", each.tree, ("*", "pi", Fraction(1, 180))) for each in (given, gold)]
        sides = (in_radians[0], gold.tree) if given_unit == "degree" else (given.tree, in_radians[1])
        return float((given_unit == "degree") != (gold_unit == "degree") and Algebra.load().are_equal(*sides))
    return min(score, _OTHER_WORD_FOR_UNIT) if given.unit and gold.unit and given_unit != gold_unit else score


def _base_unit(written: str) -> tuple[str, Fraction | None]:
    """A unit's base and its size in that base. The size is None for a word that is not a known unit."""
    written = _SAME_UNIT.get(written, written)
    found = pattern(
        r"(?:(square|sq|cubic)\.? )?(?:degrees? (?=[cf]))?(.+?)(?:\^\{?(\d)\}?)?(?: (?!per ).*)?"
    ).fullmatch(written)
    if not found:
        return "", None
    name = pattern(r"(?:kilomet\w+|km) per hour").sub("kph", found[2].replace("miles per hour", "mph"))
    if name in ("cents", "degree", "degrees"):
        return ("usd", Fraction(1, 100)) if name == "cents" else ("degree", None)
    size, base = find_quantities(f"1 {name}", with_units=True)[0]
    if not base or " per " in name:
        return stem(name), None
    power = int(_POWERS.get(found[1]) or found[3] or 1)
    return base + "^" * (power - 1), Fraction(size).limit_denominator(10**12) ** power


def _compare_numbers(given: Amount, gold: Amount, factor: Fraction = Fraction(1)) -> float:
    """`factor` takes the given amount into the gold's unit."""
    if isinstance(given.tree, Fraction) and isinstance(gold.tree, Fraction):
        if given.tree * factor == gold.tree:
            return 1.0
    elif (given.tree == gold.tree and factor == 1) or Algebra.load().are_equal(("*", given.tree, factor), gold.tree):
        return 1.0
    if not (given.slack or gold.slack):
        return 0.0
    first, second = _real(given.tree), _real(gold.tree)
    if first is None or second is None:
        return 0.0
    slack = max(given.slack * factor, gold.slack)
    if abs(first * factor - second) > slack:
        return 0.0
    # A whole number is exact, and a gold in decimals says how many are wanted.
    is_exact = any(value.denominator == 1 and not each.slack for value, each in ((first, given), (second, gold)))
    is_coarser = gold.slack and given.slack * factor > gold.slack
    return 0.0 if is_exact or is_coarser or slack > _FINEST_SLACK * abs(second) else _ROUNDED


def _real(tree: Tree) -> Fraction | None:
    return tree if isinstance(tree, Fraction) else Algebra.load().real_value(tree)
