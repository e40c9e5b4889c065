"""A few microseconds' test that spares most prompts the grammar."""

from judgec.kit.constraints.vocabulary import NUMBER_WORDS
from judgec.kit.language import LANGUAGE_NAMES

_MAX_CHARACTERS = 100_000


def _words(listed: str) -> frozenset[bytes]:
    return frozenset(listed.encode().split())


def _with_plurals(listed: str) -> frozenset[bytes]:
    return _words(listed) | _words(listed.replace(" ", "s ") + "s")


# Letters in lower case, every digit as 0, and a space for all else.
_FOLD = bytes(
    ord(character.lower()) if character.isalpha() else ord("0") if character.isdigit() else ord(" ")
    for character in map(chr, range(128))
).ljust(256)
_ALONE = _with_plurals(
    "bullet emoji markdown json lowercase uppercase cap capital capitalization capitalized capitalize comma hashtag"
    " placeholder"
    " postscript heading header url hyperlink semicolon exclamation punctuation quotation italic highlight keyword"
) | _words("separate separated numbered bulleted bold highlighted italicize dashes parentheses plaintext")
_NUMBERS = _words(" ".join(NUMBER_WORDS) + " 0 00 000 0000 single hundred thousand dozen once twice")
_UNITS = _with_plurals("word sentence paragraph character char line stanza section part item time question link")
_DEMANDS = _words(
    "no not t never without avoid only include including use using contain contains add must should as format exclude"
    " uses includes put wrap wrapped enclose surround leave omit in exact"
)
_DEMANDED = _with_plurals(
    "word phrase letter term table link title digit number block colon period case quote"
) | _words("plain yes true")
_QUOTING = _words(
    "start starts starting begin begins beginning open end ends ending finish conclude close sign last first include"
    " contain mention say use avoid answer respond reply output return following"
)
_LANGUAGES = _words(" ".join(LANGUAGE_NAMES.values()).lower() + " mandarin farsi filipino")
_REPEATING = _words("repeat repeating restate echo")
_ANY = _ALONE | _UNITS | _DEMANDED | _QUOTING | _LANGUAGES | _REPEATING | _words("p")


def may_hold_constraints(text: str) -> bool:
    """False when `text` lacks the words that any constraint needs."""
    if len(text) > _MAX_CHARACTERS:
        return True
    words = text.encode("ascii", "replace").translate(_FOLD).split()
    found = _ANY.intersection(words)
    return bool(found) and (
        not (_ALONE.isdisjoint(found) and _LANGUAGES.isdisjoint(found) and _REPEATING.isdisjoint(found))
        or (not _UNITS.isdisjoint(found) and not _NUMBERS.isdisjoint(words))
        or (not _DEMANDED.isdisjoint(found) and not _DEMANDS.isdisjoint(words))
        or (not _QUOTING.isdisjoint(found) and any(mark in text for mark in ('"', "“", " '", "‘", "`")))
        or "P.S" in text
        or (b"exact" in words and not _QUOTING.isdisjoint(found))
    )
