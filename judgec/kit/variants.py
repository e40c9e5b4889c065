"""Text as a reader sees it: the many ways to write one phrase, made into one."""

import re
import unicodedata

from judgec.kit.lazy import WordCache, pattern

_ALIKE = (
    dict.fromkeys("\u2010\u2011\u2012\u2212\ufe63", "-")
    | dict.fromkeys("‘’‚ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\ufe0e\ufe0f", "")
)
# Full-width punctuation is how Chinese is written, so only the forms of letters, digits and spaces are merged.
_MERGED_CATEGORIES = ("L", "Nd", "Zs", "Sc")
_EMPHASIS = r"(\*{1,3}+|~~|`++|(?<![^\W_])_{1,3}+)(?=\S)((?:(?!\1).){1,2000}+)(?<=\S)\1|</?(?:b|i|u|em|strong|mark)>"
_NESTING = 3
_LINK = r"\[([^\[\]\n]{1,200}+)\]\(([^()\s]{1,2000}+)\)"
_ENTITIES = {"&nbsp;": " ", "&#39;": "'", "&apos;": "'", "&rsquo;": "'", "&quot;": '"', "&amp;": "&"}


def _usual_form(character: str) -> str:
    if character in _ALIKE:
        return _ALIKE[character]
    category = unicodedata.category(character)
    if category == "Cf":  # Soft hyphens, zero-width spaces and marks of direction.
        return ""
    is_merged = category.startswith(_MERGED_CATEGORIES) or character == "\uff0d"
    return unicodedata.normalize("NFKC", character) if is_merged else character


_USUAL_FORMS = WordCache(_usual_form)


def usual_characters(text: str) -> str:
    """Composed accents, plain hyphens, quotes and spaces, no invisible marks, and styled letters as ordinary ones."""
    if text.isascii():
        return text
    for character in sorted(set(pattern("[^\x00-\x7f]").findall(text))):
        if (usual := _USUAL_FORMS[character]) != character:
            text = text.replace(character, usual)
    return unicodedata.normalize("NFC", text)


def without_emphasis(text: str) -> str:
    """Bold, italic, struck and code spans without their marks, and escaped punctuation without its backslash."""
    for _ in range(_NESTING if pattern("[*_~`<]").search(text) else 0):
        before, text = text, pattern(_EMPHASIS).sub(_content, text)
        if text == before:
            break
    return pattern(r"\\([-$#.!+&%*_])").sub(r"\1", text) if "\\" in text else text


def as_rendered(text: str) -> str:
    """Without emphasis or escapes, and with each link's address moved to the end, so that it splits no phrase."""
    if "](" in text:
        text = "\n| ".join([pattern(_LINK).sub(r"\1", text), *(link[2] for link in pattern(_LINK).finditer(text))])
    if "&" in text:
        text = pattern("|".join(_ENTITIES)).sub(lambda entity: _ENTITIES[entity[0]], text)
    return without_emphasis(usual_characters(text))


def _content(span: re.Match[str]) -> str:
    multiplies = span[1] == "*" and span.string[span.start() - 1 : span.start()].isdigit()
    return span[0] if multiplies else span[2] or ""
