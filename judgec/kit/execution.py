"""Running a row's tests on the code in its response."""

import ast
import textwrap
from typing import NamedTuple

from judgec.kit.asking import TESTS, ask
from judgec.kit.lazy import pattern
from judgec.kit.text import Text

__all__ = ["TestRun", "python_code", "run_tests"]

_PYTHON = ("python", "python3", "py", "py3", "")
_DEFINES = r"(?m)^[ \t]*+(?:async def|def|class) \w"
_PREPARES = r"(?:import|from) \w|[\w, ]++(?::[^=\n]++)?=(?![^\n]*\w\()"
_STARTS_CODE = r"(?m)^(?:(?:async def|def|class|import) \w|from \S++ import |@\w)"
_IS_PROSE = r"(?m)^[A-Z][a-z]*+,? (?:[a-z`][\w`']*+ ){2}"
_LONGEST_PARSED = 200_000


class TestRun(NamedTuple):
    """`passed` is None if nothing was run, as without `--run-code`. `reason` names the assertion that failed."""

    passed: bool | None
    reason: str


def run_tests(code: str, tests: str) -> TestRun:
    """Run Python `code` and then `tests` in a sandbox of their own. It raises if the tests themselves are at fault."""
    return TestRun(*ask(TESTS, code, tests) or (None, ""))


def python_code(response: Text, prompt: Text) -> str:
    """The response's Python, without prose or examples of its use. A bare function body follows the prompt's code."""
    if _parses(response):
        return str(response)
    blocks = [block.code for block in response.code_blocks if block.language in _PYTHON and block.code.strip()]
    if not blocks:
        return _completed(prompt, response) or ("" if response.code_blocks else _among_prose(response))
    defining = [at for at, block in enumerate(blocks) if pattern(_DEFINES).search(block)]
    if not defining:
        return _completed(prompt, blocks[0]) or textwrap.dedent(blocks[0])
    # A later definition replaces an earlier one, as when a response corrects itself.
    *earlier, last = map(textwrap.dedent, blocks[: defining[-1] + 1])
    needed = [each for at, each in enumerate(earlier) if at in defining or pattern(_PREPARES).match(each.lstrip())]
    return "\n\n".join([*filter(_parses, needed), last])


def _completed(prompt: Text, body: str) -> str:
    if not body.lstrip("\r\n").startswith((" ", "\t")):
        return ""
    start = prompt.code_blocks[-1].code if prompt.code_blocks else prompt
    whole = f"{start.rstrip()}\n{body}"
    return whole if _parses(whole) else ""


def _among_prose(text: str) -> str:
    start = pattern(_STARTS_CODE).search(text)
    code = text[start.start() :] if start else textwrap.dedent(text)
    for prose in list(pattern(_IS_PROSE).finditer(code))[:5] if start and not _parses(code) else ():
        if _parses(code[: prose.start()]):
            return code[: prose.start()]
    return code


def _parses(code: str) -> bool:
    try:
        return len(code) <= _LONGEST_PARSED and bool(ast.parse(code).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
