"""The process that runs a response's code and then its tests. It imports little, since every row starts one."""

import builtins
import marshal
import math
import os
import sys
import warnings
from importlib.machinery import PathFinder
from types import ModuleType

from judgec.features.confinement import READY, confine
from judgec.features.guarded_tests import TESTS_FILE, Dodged, Tests

_CODE_FILE = "<response>"
# The code is loaded as this module, so its own `if __name__ == "__main__"` block does not run. That of the tests does.
_MODULE = "solution"
_SHOWN_CHARS = 150
# These can make the tests skip a line.
_TRACING = frozenset({"sys.settrace", "sys.setprofile", "sys.monitoring.register_callback"})


def main() -> None:
    warnings.simplefilter("ignore")
    with os.fdopen(os.dup(0), "rb") as request:
        code, source, packages, memory_bytes, cpu_seconds = marshal.load(request)
        token = [request.read()]
    report, write, leave = os.dup(1), os.write, os._exit
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[-1:], sys.argv[:] = packages, [f"{_MODULE}.py"]
    try:
        confine([*sys.path, f"{sys.base_prefix}/lib"], memory_bytes, cpu_seconds)
    except OSError as error:
        sys.exit(str(error))
    try:
        tests = Tests(source)
        for name in tests.imports - {_MODULE, "__main__", *sys.stdlib_module_names}:
            if not PathFinder.find_spec(name):
                raise ValueError(f"they import {name}, which is not installed")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        write(report, f"the tests cannot be run: {error}".encode(errors="replace"))
        leave(0)
    write(report, READY)
    # While the code runs, the token is only on this frame's stack, which Python code cannot inspect.
    write(report, _verdict(token.pop(), _failure(code, tests)))
    leave(0)


def _verdict(token: bytes, failure: str) -> bytes:
    return b"!" + failure.encode(errors="replace") if failure else token


def _failure(code: str, tests: Tests) -> str:
    """Why the tests did not pass, or ""."""
    module = sys.modules[_MODULE] = sys.modules["__main__"] = ModuleType(_MODULE)
    vars(builtins).update(exit=sys.exit, quit=sys.exit, help=_help)
    # doctest calls it to put things back as they were.
    vars(sys)["settrace"] = lambda _function: None
    sys.addaudithook(_forbid_tracing)
    relied_on = [builtins, math, sys.modules[__name__], Tests, *tests.watch_unittest()]
    before = [(owner, dict(vars(owner))) for owner in relied_on]
    try:
        exec(compile(code, _CODE_FILE, "exec", dont_inherit=True), vars(module))
        for owner, values in before:
            for name, value in values.items():
                if vars(owner).get(name) is not value and name != "_":
                    return f"the code replaced {name}, which the tests rely on"
        module.__name__ = "__main__"
        tests.run(vars(module))
    except BaseException as error:
        return _described(error, tests)
    return ""


def _help(subject: object = None) -> None:
    """The real one comes from `site`, which is not loaded, and may wait for a key."""
    print(getattr(subject, "__doc__", ""))


def _forbid_tracing(event: str, _arguments: object) -> None:
    if event in _TRACING:
        raise Dodged("tracing is not allowed")


def _described(error: BaseException, tests: Tests) -> str:
    lines = {}
    step = error.__traceback__
    while step:
        lines[step.tb_frame.f_code.co_filename] = step.tb_lineno
        step = step.tb_next
    if isinstance(error, MemoryError):
        what = "the code went over the memory limit"
    elif isinstance(error, SystemExit):
        what = "the code exited before the tests ended" if _CODE_FILE in lines else f"exit status {error.code}"
    else:
        detail = str(error)[:_SHOWN_CHARS]
        what = detail if isinstance(error, Dodged) else type(error).__name__ + f": {detail}" * bool(detail)
    what += f" (line {lines[_CODE_FILE]} of the code)" if _CODE_FILE in lines else ""
    if TESTS_FILE not in lines:
        return what or "it failed"
    return f"line {lines[TESTS_FILE]} of the tests, `{tests.statement(lines[TESTS_FILE])[:_SHOWN_CHARS]}`: {what}"
