"""The notation that rules are written in, compiled to a regular expression over tokens on first use.

`a b` is a sequence, `(a|b)` a choice, `[a]` optional, `*` repeats what precedes it, `_` is any token, `!(a)` looks
ahead for anything else, `$name(a)` captures, and `<name>` stands for an entry of the sub-grammars given.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

_PIECES = r"\$\w+\(|!\(|<\w+>|[()\[\]|*]|[^\s()\[\]|*]+"
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "*": "{0,12}", "!(": "(?!", "_": r"\S+ "}


class Pattern:
    def __init__(self, notation: str, parts: Mapping[str, str]) -> None:
        self._notation = notation
        self._parts = parts

    @cached_property
    def regex(self) -> re.Pattern[str]:
        pieces = []
        for piece in self._expand(self._notation):
            named = piece[0] == "$" and piece[-1] == "("
            pieces.append(f"(?P<{piece[1:-1]}>" if named else _SYNTAX.get(piece) or f"{re.escape(piece)} ")
        return re.compile(rf"(?<!\S)(?:{''.join(pieces)})")

    @cached_property
    def needs(self) -> list[frozenset[str]]:
        """Sets of tokens, rarest first: a text can only match if it holds one token of each."""
        return self._needs(iter(_pieces(self._notation)))

    def _expand(self, notation: str) -> Iterator[str]:
        for piece in _pieces(notation):
            if _is_part(piece):
                yield from ("(", *self._expand(self._parts[piece[1:-1]]), ")")
            else:
                yield piece

    def _needs(self, pieces: Iterator[str]) -> list[frozenset[str]]:
        choices: list[list[frozenset[str]]] = [[]]
        last: list[frozenset[str]] = []
        for piece in pieces:
            if piece in (")", "]"):
                break
            if piece == "|":
                choices.append([])
            elif piece == "*":
                del choices[-1][len(choices[-1]) - len(last) :]
            else:
                if piece in ("[", "!("):
                    last = _skip(pieces)
                elif piece[-1] == "(":
                    last = self._needs(pieces)
                elif _is_part(piece):
                    last = self._needs(iter(_pieces(self._parts[piece[1:-1]])))
                else:
                    last = [] if piece == "_" else [frozenset((piece,))]
                choices[-1] += last
        if len(choices) == 1:
            return sorted(choices[0], key=_rarity, reverse=True)
        return [frozenset().union(*[max(needs, key=_rarity) for needs in choices])] if all(choices) else []


@cache
def _pieces(notation: str) -> list[str]:
    return re.findall(_PIECES, notation)


def _is_part(piece: str) -> bool:
    return piece[0] == "<" and piece[-1] == ">"


def _skip(pieces: Iterator[str]) -> list[frozenset[str]]:
    depth = 1
    while depth:
        piece = next(pieces)
        depth += (piece[-1] in "([") - (piece in (")", "]"))
    return []


def _rarity(tokens: frozenset[str]) -> int:
    """Longer words are rarer, and a set is as common as its commonest word. Quotations are fairly rare."""
    return min([5 if token in "QVS" else len(token) for token in tokens])
