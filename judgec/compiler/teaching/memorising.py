"""Telling a program that recognises the rows it was shown from one that judges them."""

import ast
import re
from collections.abc import Sequence

from judgec.auditing.source import syntax_tree
from judgec.kit import Text
from judgec.spec.rows import Row

# A run this long from one shown row is a copy of it.
_COPIED_WORDS = 7
# Lists of cues also hold a few phrases that just one row uses. These are too many.
_MOST_SINGULAR, _MOST_SINGULAR_SHARE = 3, 0.5
_FEWEST_LENGTHS = 3
_SHOWN = 4


class Memory:
    def __init__(self, shown: Sequence[Row], unshown: Sequence[Row], rubric: str) -> None:
        self._shown = [_spaced(f"{_said(row)} {row.reference} {row.context}") for row in shown]
        self._elsewhere = _spaced(" ".join([rubric, *map(_said, unshown)]))
        self._lengths = {len(text) for row in shown for text in row.responses}

    def fault(self, source: str) -> str | None:
        """Why the program is taken to memorise, if it is."""
        tree = syntax_tree(source) or ast.Module([], [])
        docstring = ast.get_docstring(tree, clean=False)
        constants = [
            node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node.value != docstring
        ]
        # A pattern's alternatives are phrases too.
        parts = (part for each in constants if isinstance(each, str) for part in re.sub(r"\\\w", " ", each).split("|"))
        phrases = [each for each in dict.fromkeys(map(_spaced, parts)) if len(each.strip()) > 2]
        found = {each: sum(each in text for text in self._shown) for each in phrases}
        singular = [each.strip() for each, times in found.items() if times == 1 and each not in self._elsewhere]
        is_table = len(singular) > max(_MOST_SINGULAR, _MOST_SINGULAR_SHARE * len(phrases))
        if is_table or any(len(each.split()) >= _COPIED_WORDS for each in singular):
            return f"It memorises rows: each of {singular[:_SHOWN]} occurs in one row that was shown, and in no other."
        sizes = {each for each in constants if type(each) is int and each > 20 and each % 5}
        if len(sizes & self._lengths) >= max(_FEWEST_LENGTHS, _MOST_SINGULAR_SHARE * len(sizes)):
            return "It memorises rows by their lengths."
        return None


def _said(row: Row) -> str:
    calls = [call for trace in row.traces if trace for call in trace.calls]
    return " ".join((row.prompt, *row.responses, *(f"{c['name']} {c['arguments']} {c['result']}" for c in calls)))


def _spaced(text: str) -> str:
    return f" {' '.join(Text(text).words)} "
