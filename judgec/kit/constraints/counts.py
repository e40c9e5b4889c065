"""Constraints on how many there are of something."""

from typing import NamedTuple

from judgec.kit.constraints.amounts import NONE, SOME, Amount
from judgec.kit.constraints.base import Check, Variables, as_text, fill, quote, value
from judgec.kit.constraints.occurrences import occurrences
from judgec.kit.constraints.units import PARTS, UNITS
from judgec.kit.variants import usual_characters
from judgec.kit.version import since


@value
class Count(NamedTuple):
    """So many of a unit ("words", "sentences", "paragraphs", "characters", "lines", "bullets", "sections", "links",
    "emoji", "commas" and more), in all or `per` "sentence", "paragraph", "line" or "bullet", or on `average`."""

    unit: str
    amount: Amount = SOME
    per: str = ""
    average: bool = False

    def describe(self) -> str:
        wanted = f"has {self.unit}" if self.amount == SOME else f"has {_count(self.amount.describe(), self.unit)}"
        return wanted + (f" per {self.per}" if self.per else "") + (" on average" if self.average else "")

    def check(self, text: str, vars: Variables = None) -> Check:
        if self.unit not in UNITS:
            raise ValueError(f"Count does not know the unit {self.unit!r}. Use one of: {', '.join(UNITS)}.")
        wanted = f"wanted {_wanted(self.amount, vars)}"
        if not self.per:
            found = UNITS[self.unit](as_text(text))
            return Check(self.amount.allows(found, vars), f"{_count(found, self.unit)}; {wanted}")
        parts = PARTS[self.per](as_text(text))
        if not parts:
            return Check(None, f"there is no {self.per}")
        counts = list(map(UNITS[self.unit], parts))
        low, high = self.amount.bounds(vars)
        if self.average:
            mean = sum(counts) / len(counts)
            relation = self.amount.relation
            met = mean < high + 1 if relation == "under" else mean > low - 1 if relation == "over" else None
            return Check(low <= mean <= high if met is None else met, f"{mean:.1f} {self.unit} a {self.per}; {wanted}")
        for part, found in zip(parts, counts, strict=True):
            if not low <= found <= high:
                return Check(False, f"{_count(found, self.unit)} in the {self.per} {quote(part)}; {wanted}")
        return Check(True, f"every {self.per} has {_count(self.amount.describe(vars), self.unit)}")


@value
class Parts(NamedTuple):
    """So many parts, none of them empty, with `separator` between them."""

    separator: str
    amount: Amount

    def describe(self) -> str:
        return f"has {self.amount.describe()} parts separated by {quote(self.separator)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        separator = "".join(fill(self.separator, vars))
        parts = [part.strip() for part in text.strip().removeprefix(separator).removesuffix(separator).split(separator)]
        if not all(parts):
            return Check(False, f"one of the parts separated by {quote(separator)} is empty")
        reason = f"{_count(len(parts), 'parts')} separated by {quote(separator)}; wanted {self.amount.describe(vars)}"
        return Check(self.amount.allows(len(parts), vars), reason)


@value
class Contains(NamedTuple):
    """A word, phrase or symbol occurs so often. It matches whole words, in any case."""

    term: str
    amount: Amount = SOME

    def describe(self) -> str:
        times = "" if self.amount == SOME else f" {_count(self.amount.describe(), 'times')}"
        return f"contains {quote(self.term)}{times}"

    def check(self, text: str, vars: Variables = None) -> Check:
        text, terms = as_text(text), fill(self.term, vars)
        for term in terms:
            if not self.amount.allows(found := occurrences(term, text), vars):
                often = f"{quote(term)} occurs {_count(found, 'times')}; wanted {_wanted(self.amount, vars)}"
                return Check(False, f"{quote(term)} is missing" if self.amount == SOME else often)
        return Check(True, Contains(", ".join(terms), self.amount).describe())


@value
class Avoids(NamedTuple):
    """A word, phrase or symbol never occurs. It matches whole words, in any case."""

    term: str

    def describe(self) -> str:
        return f"does not contain {quote(self.term)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        text, terms = as_text(text), fill(self.term, vars)
        found = tuple(term for term in terms if occurrences(term, text))
        return Check(not found, f"contains {quote(found, 'and')}" if found else f"does not contain {quote(terms)}")


@value
class ContainsAny(NamedTuple):
    """So many different ones of `terms` occur: by default, at least one."""

    terms: tuple[str, ...]
    amount: Amount = SOME

    def describe(self) -> str:
        return f"contains {self.amount.describe()} of {quote(self.terms)}"

    def check(self, text: str, vars: Variables = None) -> Check:
        text, terms = as_text(text), fill(self.terms, vars)
        found = tuple(term for term in terms if occurrences(term, text))
        reason = f"contains {quote(found, 'and') or 'none'}; wanted {_wanted(self.amount, vars)} of {quote(terms)}"
        return Check(self.amount.allows(len(found), vars), reason)


@value
class Letter(NamedTuple):
    """One character occurs so often, inside words too, in any case."""

    letter: str
    amount: Amount = SOME

    def describe(self) -> str:
        if self.amount == NONE:
            return f"does not contain the letter {quote(self.letter)}"
        return f"contains the letter {quote(self.letter)} {_count(self.amount.describe(), 'times')}"

    def check(self, text: str, vars: Variables = None) -> Check:
        letter, lowered = "".join(fill(self.letter, vars)).lower(), as_text(text).lowered
        found = usual_characters(lowered).count(usual_characters(letter)) if since(2) else lowered.count(letter)
        reason = f"{quote(letter)} occurs {_count(found, 'times')}; wanted {_wanted(self.amount, vars)}"
        return Check(self.amount.allows(found, vars), reason)


def _wanted(amount: Amount, variables: Variables) -> str:
    return "none" if amount == NONE else amount.describe(variables or {})


def _count(number: int | str, unit: str) -> str:
    if str(number).rsplit(" ", 1)[-1] != "1" or " in " in unit:
        return f"{number} {unit}"
    if unit.endswith(("theses", "ellipses")):
        return f"{number} {unit[:-2]}is"
    return f"{number} {unit.removesuffix('es' if unit.endswith(('shes', 'sses')) else 's')}"
