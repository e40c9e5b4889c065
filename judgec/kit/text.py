"""A string that analyses itself, once, and only as far as programs ask."""

import json
from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from judgec.kit import markdown
from judgec.kit.generic import GENERIC_STEMS
from judgec.kit.language import detect_language, has_no_foreign_word, likely_language
from judgec.kit.lazy import Locales, lazy, pattern
from judgec.kit.markdown import CodeBlock
from judgec.kit.numbers import NUMBER_WORDS, Quantity, find_quantities
from judgec.kit.ornaments import find_citations, strip_ornaments
from judgec.kit.sentences import split_sentences
from judgec.kit.tokens import CONTENT_STEMS, STOPWORDS, SYLLABLES, find_words
from judgec.kit.variants import as_rendered
from judgec.kit.version import since

# "one" is usually a pronoun.
_SPELLED_NUMBERS = frozenset(NUMBER_WORDS) - {"one"}
_NAME = r"[A-ZÀ-Þ](?<=[\w,;] .)[^\W_]++"
# "1.299,50" and "2,5 kg" are no English notation, whatever the language round them.
_DECIMAL_COMMA = r"\d\.\d{3},\d\d?(?!\d)|(?<![\d,])\d++,\d\d?\s?(?:[€%]|k[gm]\b)"
_CYRILLIC = "[^A-Za-z]{0,40}[а-я]{3}"
_UNSPACED = "[\u3040-\u30fa\u30fc\u3400-\u9fff\u0e01-\u0e4e\u3005]++"
_NOT_JSON = object()
_NEVER_LAST = frozenset({"a", "an", "the", "and", "or", "but", "of", "because", "which", "their", "your", "its"})
_TAIL_CHARS = 400
_WORDS_IN_A_SENTENCE = 9


class Text(str):
    """A `str` with read-only analysis that all programs share. Empty text is false."""

    @lazy
    def lowered(self) -> str:
        """The text in lower case, with straight apostrophes."""
        return self.lower().replace("’", "'")

    @lazy
    def is_blank(self) -> bool:
        """Whether it has no letter or digit."""
        return not pattern(r"[^\W_]").search(self)

    @lazy
    def words(self) -> tuple[str, ...]:
        """Lower-case words in order. "don't", "well-known" and "3.14" are one each; so is a Chinese character."""
        return tuple(find_words(self.lowered))

    @lazy
    def word_count(self) -> int:
        """The number of `words`."""
        return len(self.words)

    @lazy
    def length_in_words(self) -> int:
        """What a limit on words counts. Unlike `word_count`, it finds the words of Chinese, Japanese and Thai."""
        runs = [] if self.isascii() or not since(2) else pattern(_UNSPACED).findall(self)
        if not runs:
            return self.word_count
        return len(find_words(pattern(_UNSPACED).sub(" ", self))) + sum(map(Locales.load().count_words, runs))

    @lazy
    def vocabulary(self) -> frozenset[str]:
        """The distinct words."""
        return frozenset(self.words)

    @lazy
    def counts(self) -> Mapping[str, int]:
        """How often each word occurs; 0 for any other word."""
        return MappingProxyType(Counter(self.words))

    @lazy
    def stems(self) -> tuple[str, ...]:
        """Content words in order: no stop words, and no endings ("refunds" and "refunded" give "refund")."""
        return tuple(filter(None, map(CONTENT_STEMS.__getitem__, self.words)))

    @lazy
    def keywords(self) -> frozenset[str]:
        """The distinct `stems`: what the text is about. Compare two texts with these."""
        return frozenset(self.stems)

    @lazy
    def specifics(self) -> frozenset[str]:
        """The `keywords` that carry information: no connectives, intensifiers or vague words. Filler adds none."""
        return self.keywords - GENERIC_STEMS

    @lazy
    def vagueness(self) -> float:
        """The share of `stems` that are connectives, intensifiers or vague words: about 0.15 in ordinary prose."""
        return sum(map(GENERIC_STEMS.__contains__, self.stems)) / len(self.stems) if self.stems else 0.0

    @lazy
    def sentence_load(self) -> float:
        """Words per sentence, with three more for each comma: about 20 in plain prose, and 40 in wordy prose."""
        return (self.word_count + 3 * self.count(", ")) / max(1, len(self.sentences))

    def ngrams(self, n: int) -> frozenset[tuple[str, ...]]:
        """The distinct runs of `n` words. There are `word_count - n + 1` runs in all."""
        if type(n) is not int or n < 1:
            raise ValueError(f"ngrams takes a whole number from 1, not {n!r}")
        known = self._ngrams
        if n not in known:
            words = self.words
            known[n] = frozenset(zip(*[words[start:] for start in range(n)], strict=False))
        return known[n]

    @lazy
    def repetition(self) -> float:
        """The share of three-word runs that repeat an earlier one: under 0.05 in good prose, 0.5 if said twice."""
        runs = self.word_count - 2
        return 1 - len(self.ngrams(3)) / runs if runs > 0 else 0.0

    @lazy
    def is_cut_off(self) -> bool:
        """Whether it stops in mid-sentence or inside a code block. A short last line, like a signature, is fine."""
        if self.code_blocks and not self.code_blocks[-1].closed:
            return True
        last_line = self[-_TAIL_CHARS:].rstrip().rpartition("\n")[2]
        if not last_line or not (last_line[-1].isalpha() or last_line[-1] in ",(-"):
            return False
        if last_line[-1] in ",(" or (last_line.rpartition(" ")[2] in _NEVER_LAST):
            return True
        return last_line.count(" ") >= _WORDS_IN_A_SENTENCE and bool(pattern(r"[a-z][.!?]\s").search(self))

    @lazy
    def sentences(self) -> "tuple[Text, ...]":
        """Sentences outside code blocks. A heading or list item is a sentence, without its marker."""
        sentences = tuple(map(Text, split_sentences(self.prose, self._locale)))
        for sentence in sentences if self._locale else ():  # Alone, one may be too short to tell.
            sentence.__dict__["_locale"] = self._locale
        return sentences

    @lazy
    def questions(self) -> "tuple[Text, ...]":
        """The sentences that end with a question mark."""
        if "?" not in self and "？" not in self:
            return ()
        return tuple(sentence for sentence in self.sentences if sentence.rstrip("\"'”’)*_").endswith(("?", "？")))

    @lazy
    def paragraphs(self) -> "tuple[Text, ...]":
        """Blocks between blank lines or horizontal rules, outside code blocks."""
        blocks = pattern(r"\n(?:[ \t\r]*+(?:[-*_]{3,}+[ \t\r]*+)?\n)++").split(self.prose)
        return tuple(Text(stripped) for block in blocks if (stripped := block.strip()))

    @lazy
    def lines(self) -> "tuple[Text, ...]":
        """The lines that are not blank, stripped."""
        return tuple(map(Text, filter(None, map(str.strip, self.splitlines()))))

    @lazy
    def prose(self) -> str:
        """The text without its fenced code blocks."""
        return self._prose_and_code[0]

    @lazy
    def plain(self) -> "Text":
        """The prose without Markdown marks."""
        return Text(markdown.strip_markup(self.prose))

    @lazy
    def core(self) -> "Text":
        """The prose without Markdown marks, emoji, citations, web addresses or a list of references.
        Judge substance on this, so that decoration earns nothing."""
        return Text(strip_ornaments(self.prose))

    @lazy
    def code_blocks(self) -> tuple[CodeBlock, ...]:
        """Fenced code blocks."""
        return self._prose_and_code[1]

    @lazy
    def bullets(self) -> "tuple[Text, ...]":
        """Items of bulleted and numbered lists, nested ones too, without their markers."""
        return tuple(Text(item.rstrip()) for item in pattern(markdown.BULLET).findall(self.prose))

    @lazy
    def headings(self) -> tuple[str, ...]:
        """The text of `#` headings."""
        if "#" not in self:
            return ()
        return tuple(heading.rstrip("# \t\r") for heading in pattern(markdown.HEADING).findall(self.prose))

    @lazy
    def bold(self) -> tuple[str, ...]:
        """Spans written `**like this**`."""
        return tuple(pattern(markdown.BOLD).findall(self.prose))

    @lazy
    def table_count(self) -> int:
        """The number of Markdown tables."""
        return len(pattern(markdown.TABLE_RULE).findall(self.prose)) if "|" in self else 0

    @lazy
    def links(self) -> tuple[str, ...]:
        """Web addresses, bare or in Markdown links."""
        if "://" not in self and "www." not in self:
            return ()
        return tuple(link.rstrip(".,;:!?*") for link in pattern(markdown.LINK).findall(self))

    @lazy
    def citations(self) -> tuple[str, ...]:
        """Citations such as "(Lee, 2019)" and "[2]". Anyone can invent them."""
        return tuple(find_citations(self.prose))

    @lazy
    def emoji(self) -> tuple[str, ...]:
        """Emoji in order; a flag or a joined family is one."""
        return () if self.isascii() else tuple(pattern(markdown.EMOJI).findall(self))

    @lazy
    def numbers(self) -> frozenset[float]:
        """Values of the numbers: "1,200", "1200.0" and "1.2 thousand" are equal, "three" is 3. Not list numbering."""
        values = [quantity.value for quantity in find_quantities(self._in_english_notation, with_units=False)]
        return frozenset(values + [NUMBER_WORDS[word] for word in sorted(self.vocabulary & _SPELLED_NUMBERS)])

    @lazy
    def quantities(self) -> tuple[Quantity, ...]:
        """Numbers written in digits, in order, converted to base units: "2 km" is (2000.0, "m")."""
        return tuple(find_quantities(self._in_english_notation, with_units=True))

    @lazy
    def names(self) -> frozenset[str]:
        """Lower-case forms of words capitalised inside a sentence. Look for them in another text's `lowered`."""
        return frozenset(map(str.lower, pattern(_NAME).findall(self.prose))) - STOPWORDS

    @lazy
    def language(self) -> str | None:
        """The ISO 639-1 code, such as "en" or "zh"; None when the text is too short to tell."""
        return detect_language(self)

    @lazy
    def is_english(self) -> bool:
        """False only for text that is clearly in another language. Abstain then, if you rely on English words."""
        return self.language in (None, "en")

    @lazy
    def reading_ease(self) -> float:
        """Flesch reading ease, from vowel groups: about 90 is very easy, 60 plain, 30 hard. 0 without words."""
        if not self.words:
            return 0.0
        return 206.835 - 1.015 * self._words_per_sentence - 84.6 * self._syllables_per_word

    @lazy
    def grade_level(self) -> float:
        """Flesch-Kincaid school grade, from vowel groups. 0 without words."""
        if not self.words:
            return 0.0
        return 0.39 * self._words_per_sentence + 11.8 * self._syllables_per_word - 15.59

    @lazy
    def is_json(self) -> bool:
        """Whether the text is strict JSON, bare or alone in one code fence."""
        return self._parse_json() is not _NOT_JSON

    def json(self) -> Any:
        """A fresh copy of that JSON value; None if the text is not JSON."""
        value = self._parse_json()
        return None if value is _NOT_JSON else value

    def _parse_json(self) -> Any:
        blocks = self.code_blocks
        is_fenced = len(blocks) == 1 and blocks[0].closed and not self.prose.strip()
        try:
            return json.loads(blocks[0].code if is_fenced else self, parse_constant=_refuse_constant)
        except (ValueError, RecursionError):
            return _NOT_JSON

    @lazy
    def _prose_and_code(self) -> tuple[str, tuple[CodeBlock, ...]]:
        # A plain copy: holding `self` would make a cycle that only the garbage collector frees.
        return markdown.split_code(str(self))

    @lazy
    def _is_plainly_english(self) -> bool:
        return since(2) and has_no_foreign_word(self)

    @lazy
    def _locale(self) -> str:
        """The language whose conventions it follows; "" for English, and where that cannot be told."""
        if not since(2) or self.language == "en":
            return ""
        # The languages of that script, which a few words do not tell apart, share their conventions.
        is_cyrillic = not self.isascii() and pattern(_CYRILLIC).match(self)
        return self.language or ("ru" if is_cyrillic else likely_language(self))

    @property
    def _in_english_notation(self) -> str:
        if not since(2) or not pattern(r"\d").search(self):
            return self
        locale = self._locale or (
            "de" if not self.language and "," in self and pattern(_DECIMAL_COMMA).search(self) else ""
        )
        return Locales.load().in_english_notation(self, locale) if locale else self

    @lazy
    def _as_read(self) -> str:
        return as_rendered(str(self)).casefold()

    @lazy
    def _ngrams(self) -> dict[int, frozenset[tuple[str, ...]]]:
        return {}

    @lazy
    def _sentences_by_keyword(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for position, sentence in enumerate(self.sentences):
            for keyword in sentence.keywords:
                index.setdefault(keyword, []).append(position)
        return index

    @lazy
    def _sentence_keys(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.sentences))

    @lazy
    def _spaced_words(self) -> str:
        # Two spaces, so that neighbouring matches of " a phrase " do not share one.
        return f" {'  '.join(self.words)} "

    @lazy
    def _words_per_sentence(self) -> float:
        return self.word_count / max(1, len(self.sentences))

    @lazy
    def _syllables_per_word(self) -> float:
        return sum(map(SYLLABLES.__getitem__, self.words)) / self.word_count


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")
