"""Holding programs to the syntax of the oldest supported Python, so that a judge made on one runs on all."""

import ast
import io
import sys
import tokenize

_OLDEST = (3, 11)


def parse_as_oldest_python(source: str, filename: str) -> ast.Module:
    tree = ast.parse(source, filename, feature_version=_OLDEST)
    # `feature_version` does not undo the freer f-strings of 3.12.
    if sys.version_info[:2] > _OLDEST and any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree)):
        _check_f_strings(source, filename)
    return tree


def _check_f_strings(source: str, filename: str) -> None:
    quotes: list[str] = []
    # For each open f-string, how many fields and how many other brackets are open in it.
    depths: list[list[int]] = []
    previous = ""
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind, text = tokenize.tok_name[token.type], token.string
        if kind == "FSTRING_END":
            quotes.pop()
            depths.pop()
        # The plain text of an f-string is inside the fields of the outer ones only.
        enclosing = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
        if quotes and kind == "OP" and text in ("{", "}"):
            fields, others = depths[-1]
            if text == "{":
                depths[-1][bool(others or (fields and previous not in (":", "}", "FSTRING_MIDDLE")))] += 1
            else:
                depths[-1][bool(others)] -= 1
        if enclosing and (problem := _problem(kind, text, enclosing, depths[-1][0])):
            line, column = token.start
            raise SyntaxError(
                f"{problem} inside an f-string's braces needs Python 3.12", (filename, line, column + 1, "")
            )
        if kind == "FSTRING_START":
            quotes.append(text.lstrip("fFrR"))
            depths.append([0, 0])
        previous = text if kind == "OP" else kind


def _problem(kind: str, text: str, quotes: list[str], fields: int) -> str:
    if kind == "COMMENT":
        return "a comment"
    if "\\" in text:
        return "a backslash"
    if "\n" in text and any(len(quote) == 1 for quote in quotes):
        return "a line break"
    if any(quote in text for quote in quotes):
        return "the string's own quote"
    return "a third level of fields" if fields > 2 else ""
