import pytest
from support.judges import program

from judgec.runtime import allowed
from judgec.runtime.policy import check
from judgec.runtime.sandbox import Program, Sandbox
from judgec.spec.rows import CaseInput

ORDINARY = [
    program("counts = {}\nfor w in case.response.split():\n    counts[w] = 0\n    counts[w] += 1\nreturn len(counts)"),
    program("_helper(case.response)", top="def _helper(text):\n    return len(text)"),
    program("len([w for w in case.response.split() if w in STOP])", top="STOP = {'the', 'a'}"),
    program("total: int = 0\ndef add():\n    nonlocal total\n    total += 2\nadd()\nreturn total"),
    program("match case.response.split():\n    case [str(first), *rest]:\n        return len(first + rest[0])"),
    program("from collections import Counter\nreturn Counter(case.response).most_common(1)[0][1]"),
    program(r"len(re.sub(r'(\w)\N{EM DASH}?', r'\1\1', case.response))", top="import re"),
    program("len(case.response.encode('ascii', 'ignore').decode('latin-1'))"),
    program("sum(len(case.response.encode(name, 'ignore')) for name in ('utf-16-le', 'utf-8-sig', 'gb' + 'k'))"),
    program("(10**40000 // 10**20000).bit_length()"),
    program("""len(f"{case.response!r:>{3}} {'a'} { {1: {2: 3}}[1] }\\n" f'{f"{1:{2}}"}{1:{2}}{3}')"""),
    program("statistics.pstdev(map(len, case.response.split()))", top="import statistics"),
    program("first, *rest = case.response.split()\nprint(first)\nreturn len('{} {n}'.format(first, n=rest))"),
    program("float(type(json.loads('[1]')) is list)", top="import json"),
    program("(n := len(case.response)) and n", top="from __future__ import annotations\nfrom typing import Optional"),
    program("kit.saturate(len(case.response), 3)", top="from judgec import kit"),
    program("difflib.SequenceMatcher(None, case.response, 'the cat').ratio()", top="import difflib"),
]

REFUSED = [
    "import os",
    "from re import enum",
    "from . import x",
    "from re import *",
    "open('x')",
    "eval('1')",
    "getattr(case, 'response')",
    "ｇｅｔａｔｔｒ(case, 'x')",
    "__import__('os')",
    "case.__class__",
    "case.response._ngrams",
    "case.response.format(case)",
    "'{0.vars}'.format(case)",
    "'{0:{0.vars}}'.format(case)",
    "str.format_map",
    "(x for x in []).gi_frame",
    "str.mro()",
    "case.response = 1",
    "del case.response",
    "for case.response in []: pass",
    "__builtins__ = {}",
    "import re as __builtins__",
    "class A: pass",
    "yield 1",
    "with case: pass",
    "async def f(): pass",
    "try: pass\nexcept* ValueError: pass",
    "try: pass\nexcept AttributeError as error: error.obj",
    "match case:\n    case str(__class__=x): pass",
    "id(case)",
    "x = (",
    # Newer than Python 3.11.
    "type X = int",
    "def f[T](x): pass",
    "try: pass\nexcept KeyError, ValueError: pass",
    "t'{case}'",
    "f'{case.vars['a']}'",
    """f'{"\\n".join("ab")}'""",
    "f'{1 +\n 2}'",
    "f'{1:{2:{3}}}'",
]


@pytest.mark.parametrize("source", ORDINARY, ids=range(len(ORDINARY)))
def test_ordinary_python_gives_the_results_of_plain_python(source):
    case = CaseInput("", "the cat — sat on a mat")
    plain = {}
    exec(source, plain)
    with Sandbox([Program("p.py", source)], raw=True) as sandbox:
        (outcome,) = sandbox.run([case])
    assert (outcome.scores, outcome.errors) == ([plain["judge"](case)], {})


@pytest.mark.parametrize("statement", REFUSED)
def test_the_policy_refuses(statement):
    checked = check(program(f"{statement}\nreturn 1"), "p.py")
    assert checked.code is None
    assert all(violation.remedy and violation.line >= 3 for violation in checked.violations)


def test_a_violation_is_placed_in_characters_and_suggests_a_name():
    (violation,) = check("def judge(case):\n    return 'é' in case.response.wrods\n", "p.py").violations
    assert violation[:3] == (2, 32, 37)
    assert "`words`" in violation.remedy


@pytest.mark.parametrize("source", ["x = 1", "x" * 200_000, "x = " + "-" * 50_000 + "1", "\0"], ids=range(4))
def test_what_is_not_a_program_is_refused_without_a_crash(source):
    assert check(source, "p.py").violations


def test_the_kit_opens_no_dangerous_attribute():
    names = allowed.attributes(allowed.MODULE_NAMES)
    assert not names & {"format", "format_map", "mro", "obj", "mapping", "register", "with_traceback"}
    assert not [name for name in names if name.startswith(("_", "gi_", "f_", "tb_", "co_", "cr_"))]
