"""The RestrictedPython policy: allow-lists of syntax, names and attributes, all checked at compile time.

With no run-time guards, an accepted program gives the results of plain Python at the speed of plain Python.
"""

import ast
import builtins
import string
import warnings
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from RestrictedPython import RestrictingNodeTransformer, compile_restricted_exec

from judgec.runtime import allowed
from judgec.runtime.portable import parse_as_oldest_python
from judgec.runtime.protocol import CAUGHT_HOOK

MAX_SOURCE_CHARS = 100_000

# Syntax that a later Python adds is refused until it is listed here.
_SYNTAX = frozenset(
    """Module Expr FunctionDef Lambda arguments arg keyword Return Assign AugAssign AnnAssign NamedExpr Delete For While
    If IfExp Break Continue Pass Raise Try ExceptHandler Assert Import ImportFrom alias Global Nonlocal BoolOp BinOp
    UnaryOp Compare Call Constant JoinedStr FormattedValue Attribute Subscript Slice Starred Name List Tuple Set Dict
    ListComp SetComp DictComp GeneratorExp comprehension Load Store Del And Or Add Sub Mult Div FloorDiv Mod Pow LShift
    RShift BitOr BitXor BitAnd Invert Not UAdd USub Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn Match match_case
    MatchValue MatchSingleton MatchSequence MatchMapping MatchStar MatchAs MatchOr MatchClass""".split()  # noqa: SIM905
)
_SYNTAX_WORDS = {"ClassDef": "class", "Yield": "yield", "YieldFrom": "yield from", "With": "with", "TryStar": "except*"}
_IMPORT_REMEDY = f"Programs may import only {', '.join(sorted(allowed.MODULE_NAMES - {'judgec'}))}."
_WITHHELD_BUILTINS = frozenset(dir(builtins)) - allowed.BUILTINS


class Violation(NamedTuple):
    """A place where a program breaks the policy. Lines count from 1, columns (in characters) from 0."""

    line: int
    column: int
    end_column: int
    message: str
    remedy: str


class Checked(NamedTuple):
    """`code` is None when there are violations."""

    code: CodeType | None
    violations: tuple[Violation, ...]
    modules: frozenset[str] = frozenset()
    rebinds_globals: bool = False


@lru_cache(maxsize=512)
def check(source: str, filename: str) -> Checked:
    """Compile a program under the policy. Nothing of it runs."""
    if len(source) > MAX_SOURCE_CHARS:
        return _refused(1, 0, f"The program is longer than {MAX_SOURCE_CHARS:,} characters.", "Split or shorten it.")
    try:
        # The source's own warnings, such as "\d" in a plain string, are not the caller's.
        with warnings.catch_warnings(action="ignore"):
            return _compile(source, filename)
    except SyntaxError as error:
        column = max(0, (error.offset or 1) - 1)
        return _refused(error.lineno or 1, column, f"Syntax error: {error.msg}.", "Write valid Python 3.11.")
    except (ValueError, RecursionError, MemoryError) as error:
        return _refused(1, 0, f"Python cannot compile this ({error}).", "Use plain text and less nesting.")


def _refused(line: int, column: int, message: str, remedy: str) -> Checked:
    return Checked(None, (Violation(line, column, column + 1, message, remedy),))


def _compile(source: str, filename: str) -> Checked:
    tree = parse_as_oldest_python(source, filename)
    nodes = [node for node in ast.walk(tree) if node._fields]
    modules = frozenset(name for node in nodes for name in _imported(node)) & allowed.MODULE_NAMES
    bound = {name for node in nodes for name in _bound_names(node)}
    found: list[Violation] = []

    class Policy(_Policy):
        lines = source.split("\n")
        attributes = allowed.attributes(modules)
        withheld = _WITHHELD_BUILTINS - bound
        violations = found

    if "judge" not in bound:
        found.append(Violation(1, 0, 1, "There is no `judge` function.", "Define `def judge(case):` at the top level."))
    code = compile_restricted_exec(tree, filename, dont_inherit=True, policy=Policy).code
    rebinds_globals = any(isinstance(node, ast.Global) for node in nodes)
    return Checked(None if found else code, tuple(sorted(set(found))), modules, rebinds_globals)


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names] + [alias.name.partition(".")[0] for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def _bound_names(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.FunctionDef(name=name) | ast.arg(arg=name):
            return [name]
        case ast.alias():
            return [node.asname or node.name]
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            return [name]
        case ast.MatchMapping(rest=str(name)):
            return [name]
    return []


def _is_plain_format(node: ast.Attribute) -> bool:
    """`"{} of {total}".format` is safe: the template is in sight and reads no attribute."""
    if node.attr != "format" or not isinstance(node.value, ast.Constant) or not isinstance(node.value.value, str):
        return False
    try:
        fields = list(string.Formatter().parse(node.value.value))
    except ValueError:
        return False
    return not any("." in (name or "") or "{" in (spec or "") for _, name, spec, _ in fields)


def _suggestion(name: str, choices: frozenset[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, sorted(choices), n=1, cutoff=0.75)
    return f"Did you mean `{close[0]}`? " if close else ""


class _Policy(RestrictingNodeTransformer):  # type: ignore[misc]
    lines: list[str]
    attributes: frozenset[str]
    withheld: frozenset[str]
    violations: list[Violation]

    def visit(self, node: ast.AST) -> Any:
        kind = type(node).__name__
        if kind not in _SYNTAX:
            word = _SYNTAX_WORDS.get(kind, kind)
            self.refuse(node, f"`{word}` is not allowed.", "Use plain functions, loops and comprehensions.")
            return node
        if not node._fields:  # An operator, say, which names nothing and holds nothing.
            return node
        for name in _bound_names(node):
            if name.startswith("__"):
                self.refuse(node, f"The name `{name}` is not allowed.", "Use a name without two leading underscores.")
        if rule := getattr(self, f"rule_{kind}", None):
            return rule(node)
        return self.node_contents_visit(node)

    def refuse(self, node: ast.AST, message: str, remedy: str) -> None:
        line, start, end = (getattr(node, name, 1) for name in ("lineno", "col_offset", "end_col_offset"))
        if isinstance(node, ast.Attribute):
            line = node.end_lineno or line
            start = max(0, end - len(node.attr))
        # ast counts columns in bytes.
        text = self.lines[min(line, len(self.lines)) - 1].encode()
        if getattr(node, "end_lineno", line) != line:
            end = len(text)
        start, end = (len(text[:offset].decode(errors="ignore")) for offset in (start, end))
        self.violations.append(Violation(line, start, end, message, remedy))
        self.error(node, message)

    def rule_Name(self, node: ast.Name) -> ast.AST:
        if node.id != "__name__" and (node.id in self.withheld or node.id.startswith("__")):
            self.refuse(node, f"`{node.id}` is not available.", "Compute the score from `case` alone.")
        return node

    def rule_Attribute(self, node: ast.Attribute) -> Any:
        if not isinstance(node.ctx, ast.Load):
            self.refuse(node, f"`.{node.attr}` cannot be changed.", "Keep the value in a local variable.")
        elif node.attr not in self.attributes and not _is_plain_format(node):
            remedy = _suggestion(node.attr, self.attributes) + "`judgec kit` lists what programs can use."
            remedy = "Use an f-string." if node.attr.startswith("format") else remedy
            self.refuse(node, f"The attribute `{node.attr}` is not allowed.", remedy)
        return self.node_contents_visit(node)

    def rule_MatchClass(self, node: ast.MatchClass) -> Any:
        if node.kwd_attrs:
            self.refuse(node, "A class pattern cannot read attributes.", "Use `if` and `isinstance`.")
        return self.node_contents_visit(node)

    def rule_Import(self, node: ast.Import) -> Any:
        for alias in node.names:
            if alias.name not in allowed.MODULE_NAMES:
                self.refuse(alias, f"The module `{alias.name}` is not allowed.", _IMPORT_REMEDY)
            elif alias.name.count(".") > 1:
                self.refuse(alias, "This module cannot be imported whole.", f"Write `from {alias.name} import ...`.")
        return self.node_contents_visit(node)

    def rule_ImportFrom(self, node: ast.ImportFrom) -> Any:
        if node.module == "__future__" and [alias.name for alias in node.names] == ["annotations"]:
            return ast.copy_location(ast.Pass(), node)
        if node.level or node.module not in allowed.MODULE_NAMES:
            self.refuse(node, f"The module `{'.' * node.level}{node.module or ''}` is not allowed.", _IMPORT_REMEDY)
            return node
        offered = allowed.exports(node.module)
        for alias in node.names:
            if alias.name not in offered:
                remedy = f"{_suggestion(alias.name, offered)}It offers {', '.join(sorted(offered))}."
                self.refuse(alias, f"`{node.module}` does not offer `{alias.name}`.", remedy)
        return self.node_contents_visit(node)

    # Annotations are dropped unevaluated, so they can say anything and cost nothing.
    def rule_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def rule_FunctionDef(self, node: ast.FunctionDef) -> Any:
        node.returns = None
        return self.node_contents_visit(node)

    def rule_AnnAssign(self, node: ast.AnnAssign) -> Any:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.node_contents_visit(ast.copy_location(plain, node))

    def rule_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        """Tell the worker of each caught exception, so that an audit sees the errors a program hides."""
        self.node_contents_visit(node)
        caught = {name.id for name in ast.walk(node.type) if isinstance(name, ast.Name)} if node.type else {"Exception"}
        is_blanket = ast.Constant(bool(caught & {"Exception", "BaseException"}))
        report = ast.Expr(ast.Call(ast.Name(CAUGHT_HOOK, ast.Load()), [is_blanket], []))
        node.body.insert(0, ast.fix_missing_locations(ast.copy_location(report, node)))
        return node
