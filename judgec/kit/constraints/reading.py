"""One match of a rule, as the rule's builder sees it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judgec.kit.constraints.amounts import SOME, Amount, opposite
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Avoids, Contains, ContainsAny, Count, Letter
from judgec.kit.constraints.forms import Json, Not
from judgec.kit.constraints.frames import Frame
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.patterns import Pattern
from judgec.kit.constraints.quantities import BARE, Token

_SEPARATORS = frozenset((",", "and", "or", "nor", "/", "either", "neither", "both", "&", "(", ")"))


class Reading:
    __slots__ = ("frame", "match", "phrase")

    def __init__(self, phrase: Phrase, match: re.Match[str], frame: Frame) -> None:
        self.phrase = phrase
        self.match = match
        self.frame = frame

    def tokens(self, group: str) -> list[Token]:
        if group not in self.match.re.groupindex or not self.match[group]:
            return []
        return self.phrase.between(*self.match.span(group))

    def word(self, group: str) -> str:
        """The last token of a group, or "" if it did not match."""
        return next((token.kind for token in reversed(self.tokens(group))), "")

    def says(self, *words: str) -> bool:
        """Whether the match holds one of these tokens."""
        return any(f" {word} " in f" {self.match[0]}" for word in words)

    def amount(self, group: str = "n", default: Amount = SOME, bare: str = "exactly") -> Amount:
        """The quantity in a group. A number on its own is a limit after "keep to", and otherwise means `bare`."""
        amount: Amount = next((token.value for token in self.tokens(group) if token.kind == "N"), default)
        limited = not self.frame.words.isdisjoint(("limit", "restrict", "capped", "fit")) or self.says("limit")
        if amount.relation == BARE:
            limited = limited or {"keep", "to"} <= self.frame.words
            relation = "at_most" if limited and amount.numbers != (1,) else bare
            return Amount("exactly" if amount.numbers == (0,) else relation, amount.numbers)
        return amount

    def terms(self, group: str = "terms") -> tuple[str, ...]:
        """The quoted or bare items of a list, as they were written."""
        tokens = self.tokens(group)
        quoted = [token for token in tokens if token.kind in ("Q", "V", "S")]
        if quoted:
            return tuple(_unpunctuated(token.value) for token in quoted)
        written = [self.phrase.original(token) for token in tokens]
        return tuple(word for word in written if word.lower() not in _SEPARATORS)


def _unpunctuated(term: str) -> str:
    """Without the comma or full stop that American style puts inside the quotation marks."""
    stray = len(term) > 2 and term[-2].isalnum() and (term[-1] == "," or (term[-1] == "." and term.count(".") == 1))
    return term[:-1] if stray else term.strip() or term


class Rule(NamedTuple):
    pattern: Pattern
    # What the match means when it is not denied; nothing if its frame does not suit it.
    build: Callable[[Reading], Sequence[Constraint]]

    def read(self, phrase: Phrase, match: re.Match[str], frame: Frame) -> list[Constraint]:
        constraints = self.build(Reading(phrase, match, frame))
        if frame.optional:
            limits = all(getattr(each, "amount", SOME).relation in ("at_most", "under") for each in constraints)
            return list(constraints) if limits else []
        if not frame.negated:
            return list(constraints)
        denials = [denied(constraint) for constraint in constraints]
        return [constraint for denial in denials for constraint in denial] if all(denials) else []


def denied(constraint: Constraint) -> list[Constraint]:
    """What it means to forbid a constraint; nothing if that is unclear."""
    if isinstance(constraint, Not):
        return [constraint.constraint]
    if isinstance(constraint, Contains) and constraint.amount == SOME:
        return [Avoids(constraint.term)]
    if isinstance(constraint, ContainsAny) and constraint.amount == SOME:
        return [Avoids(term) for term in constraint.terms]
    if isinstance(constraint, Count | Contains | ContainsAny | Letter):
        if amount := opposite(constraint.amount):
            return [constraint._replace(amount=amount)]
        return []  # "Not in 3 sentences" is too odd to be taken at its word.
    if isinstance(constraint, Avoids) or (isinstance(constraint, Json) and constraint.keys):
        return []
    return [Not(constraint)]
