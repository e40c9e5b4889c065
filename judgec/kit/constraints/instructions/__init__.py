"""All that a prompt asks of the form of its response, however it is worded.

The rules of `find_constraints` know word orders. Here each mention of a unit, term or form is read by its slots
instead: amount, scope, position and negation, wherever in the sentence they stand.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from judgec.kit.constraints.amounts import SOME, at_most, exactly
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Avoids, Contains, ContainsAny, Count, Parts
from judgec.kit.constraints.forms import EndsWith, InPart, Json, Language, LetterCase, Not, OneOf, StartsWith, Wrapped
from judgec.kit.constraints.instructions.counted import read_counted
from judgec.kit.constraints.instructions.slots import Spot, statements
from judgec.kit.constraints.instructions.wholes import read_whole
from judgec.kit.constraints.instructions.worded import read_worded
from judgec.kit.constraints.lenient import find_constraints
from judgec.kit.lazy import pattern

_LISTS = ("bullets", "numbered items", "list items", "bullet lists", "numbered lists", "lists")
_FAMILIES = (
    dict.fromkeys(_LISTS, "lists")
    | dict.fromkeys(("bold phrases", "italic phrases"), "highlights")
    | {"titles in << >>": "titles", "numbers": "digits"}
)
_PLAINER = {
    "a couple of": "2 to 3", "a pair of sentences": "2 sentences", "half a dozen": "6", "spread over": "in",
    "split over": "in", "a no-go": "forbidden", "a no-no": "forbidden", "one-liner": "1 line answer",
    "a lone": "one", "just the one": "exactly one", "upwards of": "more than", "shy of": "under", "north of": "over",
    "south of": "under", "at the very most": "at most", "at the very least": "at least", "would like": "want",
    "i'd like": "I want", "i’d like": "I want",
}  # fmt: skip
_IDIOM = rf'(?i)("[^"\n]{{0,300}}")|\b({"|".join(_PLAINER)})\b'


class Instructions(NamedTuple):
    """The `constraints` that a prompt puts on the response, and its sentences on form that were left `unread`."""

    constraints: tuple[Constraint, ...]
    unread: tuple[str, ...]


@lru_cache(maxsize=4)
def read_instructions(prompt: str) -> Instructions:
    """Like `find_constraints`, but it reads more wordings, and tells what it could not read."""
    prompt = pattern(_IDIOM).sub(lambda said: said[1] or _PLAINER[said[2].lower()], prompt)
    by_rules = find_constraints(prompt)
    by_slots = list(_by_slots(prompt))
    added = [each for _, each in by_slots if not isinstance(each, str)]
    kept = [each for each in by_rules if each in added or not any(_refines(other, each) for other in added)]
    covered = {topic for each in kept for topic in _topics(each)}
    kept += [each for each in added if covered.isdisjoint(_topics(each))]
    covered |= {topic for each in kept for topic in _topics(each)}
    unread = [sentence for sentence, each in by_slots if isinstance(each, str) and each not in covered]
    # Readings that exclude each other were of different parts of the response.
    clashing = [each for each in kept if each not in by_rules and any(_clash(each, other) for other in kept)]
    unread += [sentence for sentence, each in by_slots if each in clashing]
    kept = [each for each in kept if each not in clashing]
    return Instructions(tuple(dict.fromkeys(kept)), tuple(dict.fromkeys(unread)))


def _by_slots(prompt: str) -> Iterator[tuple[str, Constraint | str]]:
    """Each sentence with a constraint in it, or with the topic of one that cannot be read."""
    for phrase in statements(prompt):
        said, taken = phrase.source.strip(), set[int]()
        for read in (read_whole, read_worded, read_counted):
            for at in range(len(phrase.tokens)):
                spot = Spot(phrase, at, taken)
                for found in read(spot) if at not in taken else ():
                    taken.add(at)
                    if not spot.is_about_something_else:
                        is_unsure = isinstance(found, str) or spot.is_conditional or "{{" in repr(found)
                        yield said, _topics(found)[0] if is_unsure else found


def _topics(constraint: Constraint | str) -> list[str]:
    """What it is about, so that two readings of one instruction are known for the same."""
    if isinstance(constraint, str):
        return [_FAMILIES.get(constraint, constraint)]
    if isinstance(constraint, InPart) and isinstance(constraint.constraint, Count) and constraint.place:
        return [f"{_topics(constraint.constraint)[0]} in {constraint.part} {constraint.place}"]
    if isinstance(constraint, Not | InPart):
        return _topics(constraint.constraint)
    if isinstance(constraint, Count):
        return [_FAMILIES.get(constraint.unit, constraint.unit) + f" per {constraint.per}" * bool(constraint.per)]
    if isinstance(constraint, Contains | Avoids):
        return [_term(constraint.term)]
    if isinstance(constraint, ContainsAny):
        return list(map(_term, constraint.terms))
    if isinstance(constraint, OneOf | StartsWith | EndsWith):
        return [*map(_term, constraint.options), *["repetition"] * isinstance(constraint, StartsWith)]
    if isinstance(constraint, Wrapped):
        return [{"code block": "code blocks"}.get(constraint.inside, constraint.inside)]
    if isinstance(constraint, Parts):
        return ["separators", "paragraphs", "sections", "asterisks", _term(constraint.separator)]
    return [type(constraint).__name__]


def _term(term: str) -> str:
    bare = term.lower().strip(" .,")
    return "postscripts" if bare in ("p.s", "p.p.s") else f'"{bare}"'


def _clash(first: Constraint, second: Constraint) -> bool:
    if isinstance(first, Count) and isinstance(second, Count) and (first.unit, first.per) == (second.unit, second.per):
        lows, highs = zip(first.amount.bounds(), second.amount.bounds(), strict=True)
        return max(lows) > min(highs)
    return first != second and type(first) is type(second) and isinstance(first, LetterCase | Language)


def _refines(by_slots: Constraint, by_rules: Constraint) -> bool:
    """Rules do not see a scope, position, bound or key that stands apart from what it qualifies."""
    if isinstance(by_slots, InPart) and by_slots.constraint == by_rules:
        return True
    if isinstance(by_slots, Json) and isinstance(by_rules, Json):
        return len(by_slots.keys) > len(by_rules.keys)
    if isinstance(by_slots, Count) and isinstance(by_rules, Count) and by_slots.unit == by_rules.unit:
        is_a_limit = (by_slots.amount, by_rules.amount) == (at_most(1), exactly(1))
        if by_slots._replace(per="") == by_rules or by_slots.amount.relation == "between" or is_a_limit:
            return True
    is_the_same = not set(_topics(by_slots)).isdisjoint(_topics(by_rules))
    return is_the_same and _is_coarse(by_rules) and not _is_coarse(by_slots)


def _is_coarse(constraint: Constraint) -> bool:
    return isinstance(constraint, Contains | Count) and constraint.amount == SOME
