"""Counting a word or phrase in a text, as whole words."""

import unicodedata

from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.variants import usual_characters
from judgec.kit.version import since

_FIRST_UNSPACED_SCRIPT = "\u2e80"
_MARKUP = frozenset("*_~`<\\[];")
# What turns a word into another: "$9" into "$9.50", "C" into "C++" or "C#", "can" into "can't".
_AFTER_A_DIGIT, _AFTER_A_LETTER = r"[.,]\d", r"\+\+|[+#](?![\w+#])|(?<=n)'t\b"


def is_word_character(character: str) -> bool:
    """Whether a word would run on through this character. Chinese and Japanese have no such edges."""
    return character.isalnum() and (character < _FIRST_UNSPACED_SCRIPT or "가" <= character <= "힣")


def occurrences(term: str, text: Text) -> int:
    if not since(2):
        term, haystack = " ".join(term.lower().replace("’", "'").split()), text.lowered
    else:
        term = " ".join(usual_characters(term).casefold().split())
        # A term that holds such a mark is looked for as it is written.
        haystack = text._as_read if _MARKUP.isdisjoint(term) else usual_characters(text).casefold()
        if "-" in term and "–" not in term:
            haystack = haystack.replace("–", "-")
    if not term:
        return 0
    if " " in term and term.partition(" ")[0] in haystack:
        haystack = " ".join(haystack.split())
    found, start = 0, haystack.find(term)
    while start >= 0:
        end = start + len(term)
        whole = _has_edges(haystack, start, end)
        found += whole
        start = haystack.find(term, end if whole else start + 1)
    return found


def _has_edges(text: str, start: int, end: int) -> bool:
    first, last, before, after = text[start], text[end - 1], text[start - 1 : start], text[end : end + 1]
    if not since(2):
        return not any(is_word_character(a) and is_word_character(b) for a, b in ((before, first), (last, after)))
    if (_is_in_a_word(before) and _is_in_a_word(first)) or (_is_in_a_word(last) and _is_in_a_word(after)):
        return False
    if first.isdecimal() and start > 1 and before in ".," and text[start - 2].isdecimal():
        return False
    runs_on = _AFTER_A_DIGIT if last.isdecimal() else _AFTER_A_LETTER if is_word_character(last) else ""
    return not (runs_on and pattern(runs_on).match(text, end))


def _is_in_a_word(character: str) -> bool:
    """Vowel signs are part of a word, and a raised footnote number is not."""
    if character.isascii():
        return character.isalnum()
    category = unicodedata.category(character)
    return category[0] == "M" or (is_word_character(character) and category != "No")
