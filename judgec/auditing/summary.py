"""A plain account of what a program reads and which constants decide its score."""

import ast
import re
from dataclasses import dataclass

from judgec.auditing.source import syntax_tree
from judgec.spec.bundle import Bundle

_CASE_FIELDS = (
    "prompt",
    "response",
    "answer",
    "gist",
    "reference",
    "context",
    "source",
    "vars",
    "turns",
    "tool_calls",
    "expected_calls",
)
_SCALING_CALLS = ("ramp", "saturate")
_FEWEST_LISTED = 3


@dataclass(frozen=True)
class ProgramSummary:
    file: str
    criterion: str
    author: str
    edited: bool
    weight: float
    purpose: str = ""
    reads: tuple[str, ...] = ()
    word_lists: tuple[tuple[str, ...], ...] = ()
    thresholds: tuple[str, ...] = ()


def summarize(bundle: Bundle) -> list[ProgramSummary]:
    edited = bundle.edited_programs
    summaries = []
    for criterion in bundle.manifest.criteria:
        for entry in criterion.programs:
            tree = syntax_tree(bundle.sources[entry.file]) or ast.Module([], [])
            nodes = list(ast.walk(tree))
            purpose = " ".join((ast.get_docstring(tree) or "").split("\n\n")[0].split())
            found = (_reads(nodes), _word_lists(nodes), _thresholds(tree, nodes))
            origin = (entry.author, entry.file in edited, entry.weight)
            summaries.append(ProgramSummary(entry.file, criterion.id, *origin, purpose, *found))
    return summaries


def words_in(source: str) -> list[tuple[str, ...]]:
    """A program's lists of words, those that it keeps in a pattern or splits from one string included."""
    nodes = list(ast.walk(syntax_tree(source) or ast.Module([], [])))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    lists = [*_word_lists(nodes), *(re.split(r"[|()]", text) for text in texts if "|" in text)]
    lists += [
        str(node.value.value).split()
        for node in nodes
        if isinstance(node, ast.Attribute) and node.attr == "split" and isinstance(node.value, ast.Constant)
    ]
    cleaned = ([re.sub(r"\\[a-zA-Z]|[^\w' -]", " ", word).strip() for word in words] for words in lists)
    return [kept for words in cleaned if (kept := tuple(word for word in words if len(word) > 1))]


def _reads(nodes: list[ast.AST]) -> tuple[str, ...]:
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return tuple(field for field in _CASE_FIELDS if field in names)


def _word_lists(nodes: list[ast.AST]) -> tuple[tuple[str, ...], ...]:
    groups = [node.elts for node in nodes if isinstance(node, ast.List | ast.Tuple | ast.Set)]
    groups += [node.args for node in nodes if isinstance(node, ast.Call) and _called(node) == "Phrases"]
    lists = [[item.value for item in group if isinstance(item, ast.Constant)] for group in groups]
    texts = [tuple(item for item in items if isinstance(item, str)) for items in lists]
    return tuple(words for words in texts if len(words) >= _FEWEST_LISTED)


def _thresholds(tree: ast.Module, nodes: list[ast.AST]) -> tuple[str, ...]:
    constants = [node for node in tree.body if isinstance(node, ast.Assign) and _is_number(node.value)]
    comparisons = [node for node in nodes if isinstance(node, ast.Compare) and any(map(_is_number, node.comparators))]
    scalings = [node for node in nodes if isinstance(node, ast.Call) and _called(node) in _SCALING_CALLS]
    return tuple(dict.fromkeys(map(ast.unparse, [*constants, *comparisons, *scalings])))


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", ""))


def _is_number(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float) and node.value != 0
