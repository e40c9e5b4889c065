"""Matching lists of words and phrases against text that is already split into words."""

from collections.abc import Iterable

from judgec.kit.text import Text
from judgec.kit.tokens import find_words


class Phrases:
    """Whole words and phrases, matched ignoring case and punctuation. Make it once, at module level."""

    __slots__ = ("_by_key_word", "_key_words")

    def __init__(self, *phrases: str | Iterable[str]) -> None:
        listed = [phrase for item in phrases for phrase in ([item] if isinstance(item, str) else item)]
        self._by_key_word: dict[str, dict[str, str]] = {}
        for phrase in listed:
            words = find_words(phrase.lower())
            if not words:
                raise ValueError(f"Phrases matches words, and {phrase!r} has none; test for a symbol with `in`")
            # The longest word is usually the rarest, so most phrases are ruled out by one set intersection.
            self._by_key_word.setdefault(max(words, key=len), {})[f" {'  '.join(words)} "] = phrase
        self._key_words = frozenset(self._by_key_word)

    def found(self, text: str) -> tuple[str, ...]:
        """The distinct phrases that occur in the text, in alphabetical order."""
        text = text if isinstance(text, Text) else Text(text)
        keys = self._key_words & text.vocabulary
        if not keys:
            return ()
        spaced = text._spaced_words
        return tuple(
            sorted([phrase for key in keys for form, phrase in self._by_key_word[key].items() if form in spaced])
        )

    def count(self, text: str) -> int:
        """How many times they occur in all."""
        text = text if isinstance(text, Text) else Text(text)
        keys = self._key_words & text.vocabulary
        if not keys:
            return 0
        spaced = text._spaced_words
        return sum([spaced.count(form) for key in keys for form in self._by_key_word[key]])

    def __repr__(self) -> str:
        return f"Phrases{tuple(phrase for forms in self._by_key_word.values() for phrase in forms.values())!r}"
