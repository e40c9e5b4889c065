"""A row's tests, compiled so that they really run and are hard to satisfy without being right."""

import ast
import sys
from types import CodeType, FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TESTS_FILE = "<tests>"

_EXITS = frozenset({"exit", "quit", "sys.exit", "unittest.main", "SystemExit"})
_REAL_EXIT = sys.exit
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Pass)
_DECOYS = (object(), -918273645, -9182.73645, "\0decoy", ["\0decoy"], ("\0decoy",), {"\0decoy": 0}, {"\0decoy"})
_PLAIN = frozenset({int, float, str, bool, bytes, type(None)})
_MOST_PARTS_CHECKED = 1000
# Stands for the guards in the tree. They replace it among the constants, where the code under test cannot rebind them.
_GUARDS = "\0guards"


class Dodged(BaseException):
    """The code tried to pass by other means than being right."""


class Tests:
    def __init__(self, source: str) -> None:
        """Raises SyntaxError or ValueError for tests that could never say anything of a response."""
        self._source, tree = source, ast.parse(source, TESTS_FILE)
        self._statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
        self.imports = {name.partition(".")[0] for node in tree.body for name in _imported(node)}
        self._uncalled = _uncalled_tests(tree)
        if not self._uncalled and all(_does_nothing(node) for node in tree.body):
            raise ValueError("nothing in them runs; end them with a call, such as check(NAME)")
        self._problems: list[BaseException] = []
        self._has_run_unittest = False
        self._unittest_main: object = None
        self._exit: SystemExit | None = None
        guarded = ast.fix_missing_locations(_Guarding(tree).visit(tree))
        self._code = _with_guards(compile(guarded, TESTS_FILE, "exec", dont_inherit=True), self)

    def run(self, namespace: "dict[str, Any]") -> None:
        """Raises what failed. Tests written for pytest or unittest that nothing calls are run too."""
        try:
            exec(self._code, namespace)
        except SystemExit as ending:
            if not self._problems and (ending is not self._exit or ending.code):
                raise
        else:
            for name in self._uncalled:
                self._run_uncalled(namespace[name])
        if self._problems:
            raise self._problems[0]

    def statement(self, line: int) -> str:
        around = [each for each in self._statements if each.lineno <= line <= (each.end_lineno or 0)]
        text = ast.get_source_segment(self._source, around[-1]) if around else ""
        return " ".join((text or "").split())

    def watch_unittest(self) -> list[object]:
        """Note the failures that unittest would only print. Returns what the code must then leave alone."""
        if "unittest" not in self._source:
            return []
        import unittest

        self._unittest_main = unittest.main

        def note(_result: object, _test: object, error: "Any") -> None:
            self._problems.append(error[1].with_traceback(error[2]))

        def note_part(result: object, test: object, _part: object, error: "Any") -> None:
            if error:
                note(result, test, error)

        def note_skip(_result: object, _test: object, _reason: object) -> None:
            if "skip" not in self._source.lower():
                self._problems.append(Dodged("the code skipped a test"))

        def note_start(_result: object) -> None:
            self._has_run_unittest = True

        watchers = {"addError": note, "addFailure": note, "addSubTest": note_part, "addSkip": note_skip}
        for name, watcher in (watchers | {"startTestRun": note_start}).items():
            setattr(unittest.TestResult, name, _before(watcher, getattr(unittest.TestResult, name)))
        return [unittest, unittest.TestCase, unittest.TestResult, unittest.TestSuite]

    def compared(self, value: "Any") -> "Any":
        """The value, unless it or a part of it claims to equal anything."""
        parts = [value]
        for part in parts:
            if type(part) in (list, tuple, set, frozenset, dict):
                room = max(0, _MOST_PARTS_CHECKED - len(parts))
                parts += list(part.values() if type(part) is dict else part)[:room]
            elif type(part) not in _PLAIN and self._equals_anything(part):
                raise Dodged("the code returned an object that equals anything")
        return value

    def exiting(self, function: "Any", /, *arguments: object, **options: object) -> object:
        """A call that the tests make to end themselves. Any other exit is the code's, and too early."""
        if not any(function is real for real in (_REAL_EXIT, SystemExit, self._unittest_main)):
            raise Dodged("the code replaced a function that the tests end with")
        try:
            result = function(*arguments, **options)
        except SystemExit as ending:
            self._exit = ending
            raise
        self._exit = result if function is SystemExit else self._exit
        return result

    def _equals_anything(self, value: "Any") -> bool:
        equals = type(value).__eq__
        if not isinstance(equals, FunctionType) or equals.__code__.co_filename == TESTS_FILE:
            return False
        if "ANY" in self._source and type(value).__module__ == "unittest.mock":
            return False
        for decoy in _DECOYS:
            try:
                if (value == decoy) is True:
                    return True
            except Exception:
                continue
        return False

    def _run_uncalled(self, test: "Any") -> None:
        unittest = sys.modules.get("unittest")
        if not isinstance(test, type):
            if hasattr(result := test(), "__await__"):
                import asyncio

                asyncio.run(result)
        elif not (unittest and issubclass(test, unittest.TestCase)):
            for name in [name for name in vars(test) if name.startswith("test")]:
                self._run_uncalled(getattr(test(), name))
        elif not self._has_run_unittest:
            unittest.defaultTestLoader.loadTestsFromTestCase(test).run(unittest.TestResult())


class _Guarding(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        imports = [each for each in tree.body if isinstance(each, ast.ImportFrom) and each.module == "unittest"]
        self._exits = _EXITS | ({"main"} & {alias.name for each in imports for alias in each.names})

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        node.left, *node.comparators = map(_compared, (node.left, *node.comparators))
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        if node.exc and _dotted(node.exc) == "SystemExit":
            node.exc = ast.copy_location(ast.Call(node.exc, [], []), node.exc)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = _dotted(node.func)
        self.generic_visit(node)
        if name in self._exits:
            return ast.copy_location(ast.Call(_guard("exiting"), [node.func, *node.args], node.keywords), node)
        if name.rpartition(".")[2].startswith("assert"):
            node.args = list(map(_compared, node.args))
        return node


def _guard(name: str) -> ast.expr:
    return ast.Attribute(ast.Constant(_GUARDS), name, ast.Load())


def _compared(value: ast.expr) -> ast.expr:
    if isinstance(value, ast.Constant | ast.Starred):
        return value
    return ast.copy_location(ast.Call(_guard("compared"), [value], []), value)


def _with_guards(code: CodeType, guards: Tests) -> CodeType:
    constants = (
        _with_guards(each, guards) if isinstance(each, CodeType) else guards if repr(each) == repr(_GUARDS) else each
        for each in code.co_consts
    )
    return code.replace(co_consts=tuple(constants))


def _before(watcher: "Any", method: "Any") -> "Any":
    return lambda *arguments: watcher(*arguments) or method(*arguments)


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _imported(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return [node.module or ""]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _uncalled_tests(tree: ast.Module) -> list[str]:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    found = []
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name not in used:
            found += [node.name] * any(getattr(each, "name", "").startswith("test") for each in node.body)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name not in used:
            if node.name.startswith("test") and len(node.args.args) > len(node.args.defaults):
                raise ValueError(f"{node.name} takes arguments and nothing calls it; pytest's fixtures are not given")
            found += [node.name] * node.name.startswith("test")
    return found


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.Expr):
        return not any(isinstance(each, ast.Call) for each in ast.walk(node))
    return isinstance(node, _DEFINITIONS)
