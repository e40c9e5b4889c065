"""Whether a constraint in a prompt is about the response, and not its topic, one part of it or a program in it."""

from itertools import takewhile
from typing import NamedTuple

from judgec.kit.constraints.amounts import SOME
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.counts import Count, Parts
from judgec.kit.constraints.forms import EndsWith, Json, Language, LetterCase, Not, OneOf, StartsWith, Wrapped
from judgec.kit.constraints.frames import GENRE, RESPONSE, Frame
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.prompts import names_the_response
from judgec.kit.constraints.vocabulary import TEXT_UNITS, THINGS, word_set
from judgec.kit.language import LANGUAGE_NAMES

CLAUSE_ENDS = word_set(", . : and but")
_MAY_FOLLOW = CLAUSE_ENDS | word_set(
    """or nor about on for in to with without use that which such_as like so as at when while please separate not no
    where by from what how why"""
)
_WRITINGS = word_set(f"{RESPONSE} {GENRE} it this everything")
_AUTHORING = word_set("write rewrite create craft generate produce want need like give tell make")
_ANSWERING = word_set("answer respond reply output return")
_EXPLAINING = word_set("explain describe summarize summarise")
# In a request for one of these, "returns JSON" and "starts with 'a'" are about it.
_ARTEFACTS = word_set(
    "function program script regex query method algorithm api endpoint class command formula code password"
)
# A limit in a clause that names one of these is the limit of that part.
_PORTIONS = word_set(
    """each every per title headline subject introduction intro conclusion caption heading name tagline slogan
    first last second followed another then additional extra remove delete replace count"""
)
# Everyday nouns: "a boy with a table", "a list of ideas".
_EVERYDAY_UNITS = ("lists", "numbers", "questions", "list items", "titles", "periods", "colons", "tables", "links")
_LANGUAGES = frozenset(name.lower() for name in LANGUAGE_NAMES.values())


class Site(NamedTuple):
    """A constraint in its sentence: the tokens before its linking words, its own, and those after it."""

    phrase: Phrase
    before: list[str]
    heart: list[str]
    after: list[str]
    frame: Frame

    @property
    def anchor(self) -> str:
        return self.before[-1] if self.before else "."

    @property
    def following(self) -> str:
        return self.after[0] if self.after else "."

    @property
    def clause(self) -> list[str]:
        """What comes before it since the last "and"."""
        return self.before[max((n for n, word in enumerate(self.before) if word in (".", "and")), default=0) :]

    @property
    def is_named(self) -> bool:
        return names_the_response(self.phrase.source)

    def linked_by(self, words: frozenset[str] | set[str]) -> bool:
        return not self.frame.words.isdisjoint(words)


def is_about_the_response(constraint: Constraint, site: Site) -> bool:
    if isinstance(constraint, Not):
        constraint = constraint.constraint
    if _is_about_something_else(constraint, site) or (site.following == "or" and not site.frame.negated):
        return False
    if isinstance(constraint, Parts | Wrapped) or (isinstance(constraint, Count) and constraint.per):
        return True
    if _applies_to_each(site):
        return False
    if isinstance(constraint, Count):
        return (
            _is_its_length(constraint, site) if constraint.unit in TEXT_UNITS.values() else _is_in_it(constraint, site)
        )
    if isinstance(constraint, Language):
        return _is_its_language(site)
    if isinstance(constraint, Json):
        formats = site.linked_by(_ANSWERING | {"in", "as", "into", "use", "only"}) or "wrap" in site.heart
        return not site.frame.negated and site.following in _MAY_FOLLOW and (formats or site.is_named)
    if isinstance(constraint, LetterCase):
        of_a_part = {"word", "name", "title", "convert", "some", "Q"}.intersection(site.clause[-5:])
        return site.following in _MAY_FOLLOW - {"for", "when", "at", "to"} and not of_a_part
    if isinstance(constraint, OneOf):
        answers = site.linked_by(_ANSWERING) or (site.is_named and len(constraint.options) > 1)
        return answers and site.following in CLAUSE_ENDS and not site.frame.negated
    if isinstance(constraint, StartsWith | EndsWith):
        of_a_part = {*site.clause} & _PORTIONS or {*site.before[-3:]} & {"word", "line", "sentence"}
        return "paragraph" in site.heart or (not of_a_part and "by" not in site.before[-4:])
    return _is_a_term(site)


def _is_a_term(site: Site) -> bool:
    if "Q" not in site.heart and site.following not in _MAY_FOLLOW:
        return False  # In "the keywords blue sky, bridge" nothing says where each one ends.
    forbids = site.frame.negated and site.frame.words != {"not"}
    if forbids or not {"time", "forbidden", "require", "postscript"}.isdisjoint(site.heart):
        return True
    if set(site.heart) <= {"Q", "S", ",", "and", "or"}:
        return site.linked_by({"contain", "mention"}) and site.following in CLAUSE_ENDS  # Not 'use "pandas"'.
    return site.linked_by({"contain", "mention", "use", "have", "appear", "add"}) or "none" in site.heart


def _is_about_something_else(constraint: Constraint, site: Site) -> bool:
    before = site.before
    if site.anchor in ("that", "which") and before[-2:-1] not in (["sure"], ["ensure"], ["so"], ["note"]):
        noun = site.phrase.original(site.phrase.tokens[max(0, len(before) - 2)])
        if noun.endswith("s") and noun.lower()[:-1] in ("word", "name", "line", "string", "sentence"):
            return True
        if _WRITINGS.isdisjoint(before) and _AUTHORING.isdisjoint(before):
            return True  # "Name an animal that starts with z."
    explains = isinstance(constraint, Count) and not _EXPLAINING.isdisjoint(before)
    asked_for = takewhile(lambda word: word not in ("about", "for"), before)
    return site.anchor == "by" or (not _ARTEFACTS.isdisjoint(asked_for) and not explains and not site.is_named)


def _applies_to_each(site: Site) -> bool:
    after = " ".join([*site.after[:3], "."])
    trailing = after.startswith(
        ("each .", "each ,", "each and", "per ", "about each", "on each", "for each", "in each", "for every", "of each")
    )
    return not site.frame.negated and (trailing or not {"each", "every"}.isdisjoint(site.clause))


def _is_its_language(site: Site) -> bool:
    words = [*site.before, *site.after]
    if not {"translate", "say", "mean"}.isdisjoint(site.before) or ("only" not in words and _LANGUAGES & {*words}):
        return False
    if not site.before and site.frame.words == {"in"} and _AUTHORING.isdisjoint(site.after[:3]):
        return len(site.after) <= 1  # Not "In German, nouns take a capital".
    opens_a_clause = site.anchor in CLAUSE_ENDS or site.anchor in ("please", "also", "you", "sure", "then", "that")
    speaks = site.linked_by({"in"}) or site.linked_by({"only"}) or not {"only", "no"}.isdisjoint(site.heart)
    ends = site.following in CLAUSE_ENDS or site.following in ("about", "on", "with", "use", "that", "for", "to")
    stressed = site.linked_by({"only", "entirely"}) or not {"only", "no"}.isdisjoint(site.heart)
    authored = stressed and not (_AUTHORING | _EXPLAINING).isdisjoint(site.before) and not site.linked_by({"write"})
    return speaks and ends and (opens_a_clause or authored or site.anchor in _WRITINGS or site.is_named)


def _is_in_it(count: Count, site: Site) -> bool:
    """For bullets, emoji, tables and the like."""
    counted, negated = "N" in site.heart, site.frame.negated
    if not counted and "about" in site.before[-3:] and site.frame.words <= {"with", "without", "in"}:
        return False  # "An essay about a world without emoji."
    if negated:
        return site.following in _MAY_FOLLOW - {"to", "that", "for", "from", "which", "about"}
    if count.unit == "sections" and not counted:
        return False
    if count.unit in _EVERYDAY_UNITS:
        formats = site.linked_by({"contain", "have", "as", "use", "add"}) or (
            count.unit == "tables" and site.linked_by({"in", "into"}) and "about" not in site.before
        )
        return formats and site.following in CLAUSE_ENDS
    return counted or (count.amount == SOME and site.following in _MAY_FOLLOW)


def _names_a_portion(site: Site) -> bool:
    clause = site.clause
    if clause[:1] and clause[0] in _AUTHORING and clause[1:2] in (["a"], ["an"]):
        clause = clause[3:]  # In "write a slogan", the slogan is the whole response.
    return any(
        word in _PORTIONS and (word not in ("first", "second", "last") or earlier == "the")
        for earlier, word in zip(["the", *clause], clause, strict=False)
    )


def _is_its_length(count: Count, site: Site) -> bool:
    if _names_a_portion(site) or "then" in site.after or "followed" in site.after:
        return False
    for earlier, word, noun in zip([".", *site.before], site.before, site.before[1:], strict=False):
        if (
            word == "N"
            and earlier not in ("of", "about", "on", "the")
            and noun.endswith("s")
            and noun not in TEXT_UNITS
            and noun not in THINGS
        ):
            return False  # "Three tweets of under 280 characters."
    if site.heart[0] in ("a", "an") or site.anchor in ("a", "an") or site.heart[-1] in _WRITINGS:
        # "Write a 300-word essay", but not "summarize this 300-word essay".
        asked = site.linked_by(_AUTHORING | _ANSWERING | {"in", "provide"}) or not _AUTHORING.isdisjoint(site.before)
        given = {"this", "my", "the", "from", "for", "about"}.intersection(site.before[-2:])
        return asked and not given and site.following not in _PORTIONS
    if site.following not in _MAY_FOLLOW and not site.following.endswith("ing"):
        return False
    if "{{" in repr(count):
        return False
    low, _ = count.amount.bounds()
    if count.unit in ("words", "characters") and 0 < low < 20:  # Not "give me 5 words that rhyme".
        whole = site.linked_by(_ANSWERING | {"in", "be"}) or not (site.before or site.frame.words)
        return whole and site.following != "that"
    return True
