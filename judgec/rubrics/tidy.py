"""Undoing what editors and word processors do to text. Line numbers stay as they were."""

import re
import textwrap
import unicodedata

_SIGNS = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "−": "-", "‑": "-", "％": "%"})
_SPACES = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\u2028\u2029\x0b\x0c\x85", " ")
    | dict.fromkeys("\ufeff\u200b\u00ad\u2060", "")
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# U+F0xx are the bullets of Word's symbol fonts.
_BULLET = re.compile(r"(?m)^([ \t]*+)(?:[•·●▪■‣⁃➢➤►▶✓✔✅☐☑☒□\uf0a7\uf0b7\uf0d8\uf0fc]\ufe0f?[ \t]*+|[–—][ \t]++|-\t)")
_INNER_BULLET = re.compile(r"(?m)^[ \t]*+(?:[◦○][ \t]*+|o\t)")
_NUMBER = re.compile(r"(?m)^([ \t]*+)(?:\((\d{1,3})\)[ \t]++|(\d{1,3})[.)]\t)")
_LETTER = re.compile(r"(?m)^([ \t]*+)\(?[a-h][.)][ \t]++")


def tidy_spaces(source: str) -> str:
    """Plain spaces, line ends and accents, without colour codes, a common indent or one code fence round it all."""
    source = _COLOUR.sub("", unicodedata.normalize("NFC", source))
    text = textwrap.dedent(source.replace("\r\n", "\n").replace("\r", "\n").translate(_SPACES))
    fenced = re.fullmatch(r"(\n*)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced and "```" not in fenced[2] else text


def straighten(text: str) -> str:
    """Straight quotes and ordinary minus signs."""
    return text.translate(_SIGNS)


def tidy_lists(text: str) -> str:
    """Bullets and numbering as Markdown writes them."""
    text = _INNER_BULLET.sub("    - ", _BULLET.sub(r"\1- ", text))
    return _LETTER.sub(r"\1- ", _NUMBER.sub(r"\1\2\3. ", text))
