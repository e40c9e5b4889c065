"""The sub-grammar of quantities: "no more than two hundred", "3-5", "ten or fewer" each become one `N` token."""

from typing import Any, NamedTuple

from judgec.kit.constraints.amounts import Amount, Number, between, both, opposite
from judgec.kit.constraints.vocabulary import MULTIPLIERS, NUMBER_WORDS, TEXT_UNITS, THINGS, TIMES


class Token(NamedTuple):
    kind: str
    start: int
    end: int
    value: Any = None


# The relation of a number that stands alone. What it means depends on the rule: "3 bullets", "limited to 3 bullets".
BARE = "bare"


def _relations(**ways: str) -> dict[tuple[str, ...], str]:
    return {tuple(way.split()): relation for relation, listed in ways.items() for way in listed.split(", ")}


_BEFORE = _relations(
    at_least="at least, at the least, at the very least, minimum, minimum of, a minimum of, at minimum, at a minimum, "
    "minimum :, minimum ., >=, greater than or equal to, more than or equal to",
    at_most="at most, at the most, maximum, maximum of, a maximum of, at maximum, at a maximum, maximum :, maximum ., "
    "up to, within, <=, less than or equal to, fewer than or equal to, at or under, at or below, a limit of",
    under="under, below, less than, fewer than, shorter than, <, strictly under, strictly less than, "
    "strictly fewer than",
    over="over, above, more than, greater than, longer than, exceed, beyond, past, in excess of, >, strictly more than",
    exactly="exactly, precisely, just, only, a total of, =, exactly only, no more and no less than",
    about="about, around, approximately, roughly, approx, approx ., ~, circa, end to",
)
_AFTER = _relations(
    at_least="+, or more, or longer, or over, or above, or greater, minimum, at least, at minimum, at a minimum, plus",
    at_most="or less, or fewer, or shorter, or under, or below, maximum, at most, at the most, at maximum, tops, limit",
    exactly="exactly",
    about="or so",
)
_AUXILIARIES = frozenset(("must", "should", "do", "can", "may", "will", "be", "need"))
_NUMERIC = frozenset(("#", "V", "single", *NUMBER_WORDS, *MULTIPLIERS, *TIMES))
_COUNTED = frozenset((*TEXT_UNITS, *THINGS, "time"))


def read_quantities(tokens: list[Token]) -> list[Token]:
    """The tokens, with each quantity and the words that bound it made into one."""
    if _NUMERIC.isdisjoint([token.kind for token in tokens]):
        return tokens
    tokens = _read_numbers(tokens)
    kinds = tuple([token.kind for token in tokens])
    result: list[Token] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        if token.kind != "#":
            result.append(token)
            continue
        amount, position = _read_range(tokens, position, result)
        if amount.relation == BARE:
            amount = _take_bound(result, amount)
        if amount.relation == BARE and (after := _bound_at(kinds, position)):
            amount, position = Amount(after[0], amount.numbers), position + after[1]
        unit = tokens[position : position + 1] if kinds[position : position + 1] and kinds[position] in _COUNTED else []
        end = tokens[position - 1].end
        position += len(unit)
        if unit and amount.relation == BARE:
            skipped = position + (kinds[position : position + 1] in (("long",), (",",)))
            # In "100 words, at least two of them bold", the bound belongs to the next number.
            if (after := _bound_at(kinds, skipped)) and "#" not in kinds[skipped + after[1] :][:1]:
                amount, position = Amount(after[0], amount.numbers), skipped + after[1]
        joins = len(result) > 1 and result[-1].kind in ("and", "but", ",") and result[-2].kind == "N"
        if joins and (merged := both(result[-2].value, amount)):
            del result[-2:]
            amount = merged
        result += [Token("N", token.start, end, amount), *unit]
    return result


def _read_numbers(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    for position, token in enumerate(tokens):
        kind = token.kind
        if kind not in _NUMERIC or kind == "#":
            result.append(token)
        elif kind == "V":
            result.append(token._replace(kind="#") if _is_counted(tokens, position) else token)
        elif kind in TIMES:
            result += [token._replace(kind="#", value=TIMES[kind]), token._replace(kind="time")]
        else:
            _add_number_word(result, token)
    return result


def _is_counted(tokens: list[Token], position: int) -> bool:
    """Whether a variable stands where a number would."""
    following = [token.kind for token in tokens[position + 1 : position + 4]]
    if following[:2] in (["to", "V"], ["and", "V"], ["or", "fewer"], ["or", "less"], ["or", "more"]):
        following = following[2:]
    bounded = position > 0 and tokens[position - 1].kind in ("under", "below", "than", "exceed", "most", "least")
    return bounded or (bool(following) and following[0] in _COUNTED)


def _add_number_word(result: list[Token], token: Token) -> None:
    kind = token.kind
    hundreds = len(result) > 1 and result[-1].kind == "and" and isinstance(result[-2].value, int)
    if hundreds and kind in NUMBER_WORDS and result[-2].value % 100 == 0 and result[-2].value:
        ranged = len(result) > 2 and result[-3].kind == "between"
        if not ranged:
            result.pop()
    if result and result[-1].kind in ("a", "#") and kind == "single":
        result.pop()
    previous = result[-1].value if result and isinstance(result[-1].value, int) else None
    if kind in MULTIPLIERS:
        if previous is not None or (result and result[-1].kind == "a"):
            token = token._replace(start=result.pop().start)
        thousands, rest = divmod(previous or 1, 1000)
        number = thousands * 1000 + rest * MULTIPLIERS[kind]
    else:
        number = NUMBER_WORDS.get(kind, 1)
        if previous and previous >= 20 and previous % (10 if number < 10 else 100) == 0:
            token = token._replace(start=result.pop().start)
            number += previous
    result.append(token._replace(kind="#", value=number))


def _read_range(tokens: list[Token], position: int, result: list[Token]) -> tuple[Amount, int]:
    low: Number = tokens[position - 1].value
    if position + 1 < len(tokens) and tokens[position + 1].kind == "#":
        joiner, high = tokens[position], tokens[position + 1].value
        opener = result[-1].kind if result else ""
        numeric = isinstance(low, int) and isinstance(high, int)
        if (not numeric or low < high) and (
            joiner.kind in ("to", "through")
            or (joiner.kind == "and" and opener == "between")
            or (joiner.kind == "or" and isinstance(low, int) and high == low + 1)
            or (joiner.kind == "," and joiner.start > tokens[position - 1].end)  # A dash with spaces round it.
        ):
            if [token.kind for token in result[-4:]] == ["in", "the", "range", "of"]:
                del result[-4:]
            elif opener in ("between", "from", "within", "about", "around", "roughly", "approximately", "only", "just"):
                result.pop()
            return between(low, high), position + 2
    return Amount(BARE, (low,)), position


def _take_bound(result: list[Token], amount: Amount) -> Amount:
    """Move the words that bound a number, and a "no" before them, from `result` into the amount."""
    kinds = tuple([token.kind for token in result[-8:]])
    for size in range(min(6, len(kinds)), 0, -1):
        if relation := _BEFORE.get(kinds[-size:]):
            amount = Amount(relation, amount.numbers)
            earlier = ("", "", *kinds[:-size])
            # In "must not exceed 9 lines or use emoji", the "not" is the verb's and reaches further.
            denied = earlier[-1] == "no" or (
                earlier[-1] == "not" and earlier[-2] not in _AUXILIARIES and kinds[-1] == "than"
            )
            if denied and (flipped := opposite(amount)):
                amount, size = flipped, size + 1
            del result[-size:]
            break
    return amount


def _bound_at(kinds: tuple[str, ...], position: int) -> tuple[str, int] | None:
    for size in (3, 2, 1):
        if (run := kinds[position : position + size]) in _AFTER:
            return _AFTER[run], len(run)
    return None
