"""English to tokens. Quoted text becomes `Q`, a variable `V`, a sample of markup `S`, and a whole quantity `N`."""

from __future__ import annotations

import re
from functools import cache

from judgec.kit.constraints.base import VARIABLE
from judgec.kit.constraints.quantities import Token, read_quantities
from judgec.kit.constraints.vocabulary import CONTRACTIONS, MULTIPLIERS, NUMBER_WORDS, spellings
from judgec.kit.markdown import EMOJI

QUOTED = (
    r'"[^"]{1,1500}"|[“”][^“”"]{1,1500}[”"]|„[^“]{1,300}“|«[^»]{1,300}»|`[^`\n]{1,300}`'
    r"|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}['’](?!\w)"
)
_IN_CRITERIA = (
    r"""(?P<boxed>(?P<around>[`"$]?)\\{1,2}boxed(?:\{(?:[\w .…<>]{0,14})\})?(?P=around))"""
    r"""|(?P<literal>`[^`\n]++`|"(?:[^"\\]|\\.)++")"""
    rf"|(?P<symbol>{EMOJI}|[†‡§¶•※©®™°€£¥←-⇿■-◿⬀-⯿]|(?<!\S)[@#$%|](?![^\s.,])(?! \d))|"
)
_SIGNS = {
    "(": ",", ")": ",", "—": ",", "–": ",", "-": ",", "--": ",", ";": ".", "!": ".", "?": ".", "&": "and", "≤": "<=",
    "≥": ">=",
}  # fmt: skip
# A hyphen beside one of these joins words of the grammar; any other hyphenated word stays whole.
_HYPHENATED = frozenset(
    ("case", "caps", "free", "formed", "formatted", "word", "point", "dash", "dashes", "colon", "only", "all", "single",
     "text", "script", "sentence", "paragraph", "line", "character", "block", "quotes", "long", "language", "separated")
)  # fmt: skip


class Phrase:
    """A piece of English as tokens, and as the one string of them that patterns match."""

    __slots__ = ("is_criterion", "skeleton", "source", "tokens")

    def __init__(self, source: str, *, is_criterion: bool = False) -> None:
        """A criterion may also hold long literals, and symbols that stand for themselves."""
        self.source, self.is_criterion = source, is_criterion
        self.tokens = read_quantities(_join_phrases(_split(source, is_criterion)))
        self.skeleton = "".join([f"{token.kind} " for token in self.tokens])

    def between(self, start: int, end: int) -> list[Token]:
        """The tokens in a span of the skeleton."""
        return self.tokens[self.skeleton.count(" ", 0, start) : self.skeleton.count(" ", 0, end)]

    def original(self, token: Token) -> str:
        return self.source[token.start : token.end]


@cache
def _pattern(is_criterion: bool) -> re.Pattern[str]:
    return re.compile(
        _IN_CRITERIA
        * is_criterion
        + r"(?P<S>(?<!\w)[Pp]\.(?:[Pp]\.)?[Ss]\b\.?|\*{3,}|-{3,}|={3,}|<<[^<>\n]{0,60}>>|\[[^\[\]'\"\n]{1,40}\])"
        r"|(?P<short>(?:[eE]\.g|[iI]\.e)\.)|(?P<number>\d{1,3}(?:,\d{3})+\b|\d+(?:\.\d+)?(?![^\W\d]))"
        rf"|(?P<word>\w+(?:['’-][^\W\d]+)*)|(?P<Q>{QUOTED})|(?P<V>{VARIABLE})"
        r"|(?P<mark>(?<=[\w}])[-–](?=[\w{])|\*\*?(?=\w)|(?<=[\w.:])\*\*?|[\[\]])|(?P<sign>[<>]=?|--|\S)"
    )


def _split(source: str, is_criterion: bool) -> list[Token]:
    words = spellings()[0]
    tokens: list[Token] = []
    for match in _pattern(is_criterion).finditer(source):
        kind, text, (start, end) = match.lastgroup, match[0], match.span()
        if kind == "word" or kind == "short":
            text = text.lower()
            if text.isalpha() and text not in CONTRACTIONS:
                tokens.append(Token(words.get(text, text), start, end))
            else:
                tokens += [Token(words.get(part, part), start, end) for part in _parts(text.replace("’", "'"))]
        elif kind == "number":
            digits = text.replace(",", "")
            whole = digits.isdecimal() and len(digits) < 10
            tokens.append(Token("#", start, end, int(digits)) if whole else Token(text, start, end))
        elif kind == "boxed":
            tokens.append(Token(kind, start, end))
        elif kind in ("literal", "symbol"):
            tokens.append(Token("Q", start, end, text[1:-1] if kind == "literal" else text))
        elif kind == "sign":
            tokens.append(Token(_SIGNS.get(text, text), start, end))
        elif kind == "mark":
            if text in "-–" and tokens and tokens[-1].kind in "#V" and source[end] in "0123456789{":
                tokens.append(Token("to", start, end))
        else:
            tokens.append(Token(str(kind), start, end, text[1:-1] if kind == "Q" else text))
    return tokens


def _parts(word: str) -> list[str]:
    if word in CONTRACTIONS:
        return CONTRACTIONS[word].split()
    if word.endswith("n't"):
        return [word[:-3] or "do", "not"]
    parts = word.split("-")
    if parts[0] in NUMBER_WORDS or parts[0] in MULTIPLIERS or parts[0] == "to" or not _HYPHENATED.isdisjoint(parts):
        return parts
    return [word]


@cache
def _phrase_starts() -> frozenset[tuple[str, ...]]:
    return frozenset(phrase[:2] for phrase in spellings()[1])


def _join_phrases(tokens: list[Token]) -> list[Token]:
    phrases, starts = spellings()[1], _phrase_starts()
    kinds = tuple([token.kind for token in tokens])
    joined: list[Token] = []
    position = 0
    while position < len(tokens):
        token, size = tokens[position], 1
        if kinds[position : position + 2] in starts:
            for length in (4, 3, 2):
                if (run := kinds[position : position + length]) in phrases:
                    size = len(run)
                    token = Token(phrases[run], token.start, tokens[position + size - 1].end)
                    break
        joined.append(token)
        position += size
    return joined
