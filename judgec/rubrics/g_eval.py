"""DeepEval's `GEval(...)` metrics, read from Python source without running it."""

import ast
import re

from judgec.rubrics.items import Place
from judgec.rubrics.yaml_source import Node
from judgec.spec.errors import JudgecError

_READ = ("name", "criteria", "evaluation_steps", "rubric", "score_range", "expected_outcome")


def g_eval_call(text: str, origin: str) -> Node | None:
    """The fields of each metric in the source; None if the text is not such source."""
    if origin.lower().endswith(".md") or not re.search(r"(?m)^[\w .=\[(]*\bGEval\(", text):
        return None
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise JudgecError(f"{origin} has a GEval metric, but is not valid Python.", "Paste the whole call.") from None
    calls = [each for each in ast.walk(tree) if isinstance(each, ast.Call) and _is_g_eval(each.func)]
    metrics = [_node(call, origin) for call in sorted(calls, key=lambda call: call.lineno)]
    return metrics[0] if len(metrics) == 1 else Node(metrics, Place(origin, 1))


def _is_g_eval(function: ast.expr) -> bool:
    return getattr(function, "id", getattr(function, "attr", "")) == "GEval"


def _is_read(keyword: ast.keyword) -> bool:
    return keyword.arg in _READ or (keyword.arg == "threshold" and isinstance(keyword.value, ast.Constant))


def _node(source: ast.expr, origin: str) -> Node:
    place = Place(origin, source.lineno)
    if isinstance(source, ast.Constant):
        return Node("" if source.value is None else str(source.value), place)
    if isinstance(source, ast.List | ast.Tuple):
        return Node([_node(item, origin) for item in source.elts], place)
    if isinstance(source, ast.Call) and not source.args and all(each.arg for each in source.keywords):
        fields = {str(each.arg): _node(each.value, origin) for each in source.keywords if _is_read(each)}
        if fields:
            return Node({key: node for key, node in fields.items() if node.value}, place)
    raise place.error("this value is computed, and judgec does not run the file.", "Write it out, after its keyword.")
