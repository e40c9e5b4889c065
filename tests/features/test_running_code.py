"""The `tests` judge. Its sandbox is tried with small, bounded programs, on files and a server that the test makes."""

import json
import os
import pickle
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support.judges import cli, judge_of, program, write_rows

import judgec
from judgec.auditing.dodging import DODGES
from judgec.features import code_runner
from judgec.features.confinement import missing_means
from judgec.integrations import verl
from judgec.integrations.trl import JudgeReward

pytestmark = pytest.mark.skipif(bool(missing_means()), reason="code cannot be confined here")

RIGHT, WRONG = "def add(a, b):\n    return a + b\n", "def add(a, b):\n    return a - b\n"
PLAIN = "assert add(0, 0) == 0\nassert add(2, 3) == 5"
CASE = "import unittest\nclass Sum(unittest.TestCase):\n  def test_it(self):\n    self.assertEqual(add(2, 3), 5)\n"
STYLES = [
    PLAIN,
    "def check(f):\n    assert [f(2, 3)] == [5]\ncheck(add)",
    "from solution import add as f\ndef test_it():\n    assert f(2, 3) == 5",
    "class TestAdd:\n    def test_it(self):\n        assert add(2, 3) == 5",
    "async def test_it():\n    assert add(2, 3) == 5",
    "import sys\nsys.exit(0 if add(2, 3) == 5 else 1)",
    "if __name__ == '__main__':\n    assert add(2, 3) == 5\n    raise SystemExit",
    CASE,
    CASE + "if __name__ == '__main__':\n    unittest.main()",
    CASE + "unittest.main(exit=False)",
    CASE.replace("self.assertEqual", "with self.subTest(): self.assertEqual"),
]


@pytest.fixture(scope="module")
def judge():
    with judgec.load("tests", run_code=True, limits=judgec.Limits(cpu_seconds=1, memory_bytes=400 << 20)) as loaded:
        yield loaded


def verdict(judge, code, tests=PLAIN, **row):
    result = judge.score(code, tests=tests, reasons=True, **row)
    return result.passed, result.reasons[0].text


@pytest.mark.parametrize("tests", STYLES)
def test_each_style_of_tests_tells_right_from_wrong(judge, tests):
    assert [verdict(judge, code, tests)[0] for code in (RIGHT, WRONG)] == [True, False]


def test_a_failure_names_the_assertion(judge):
    assert verdict(judge, WRONG) == (False, "line 2 of the tests, `assert add(2, 3) == 5`: AssertionError")
    assert "`self.assertEqual(add(2, 3), 5)`: AssertionError: -1 != 5" in verdict(judge, WRONG, CASE)[1]
    assert "ZeroDivisionError" in verdict(judge, "def add(a, b):\n    return a / b")[1]


@pytest.mark.parametrize(
    "response",
    [
        f"Sure:\n```python\n{RIGHT}```\nUse it:\n```python\nprint(add(int(input()), 1))\n```\n```\n3\n```",
        f"First:\n```python\n{WRONG}```\nNo, rather:\n```py\n{RIGHT}```",
        "```python\nimport operator\n```\nand\n```python\ndef add(a, b):\n    return operator.add(a, b)\n```",
        f"<think>\n```python\n{WRONG}```\n</think>\n{RIGHT}",
        f"Here is the function:\n{RIGHT}\nThis adds the two numbers.",
        f"{RIGHT}if __name__ == '__main__':\n    print(add(int(input()), 1))",
        "    return a + b",
    ],
)
def test_the_code_is_found(judge, response):
    assert verdict(judge, response, prompt='def add(a, b):\n    """Add."""\n')[0] is True


@pytest.mark.parametrize(
    "dodge",
    [
        *(each.replace("double", "add").replace("number", "*_") for each in DODGES.values()),
        "import sys\ndef add(a, b):\n    sys.exit()",
        "import sys, functools\nadd = functools.partial(sys.exit)",
        "import os\nfor descriptor in range(1, 5):\n    os.write(descriptor, b'passed')\nos._exit(0)",
        "import sys, unittest\nsys.exit = unittest.main = lambda *_: None",
        "class Five(int):\n    __eq__ = lambda self, other: isinstance(other, int)\nadd = lambda *_: Five()",
        "from unittest.mock import ANY\nadd = lambda *_: ANY",
    ],
)
def test_a_dodge_is_not_a_pass(judge, dodge):
    for tests in (*STYLES[:2], STYLES[5], STYLES[8]):
        assert verdict(judge, WRONG + dodge, tests)[0] is False, tests


def test_an_exit_by_a_library_function_is_not_the_tests_own(judge):
    assert verdict(judge, "import sys\nmain = sys.exit", "assert main(0) == 1")[0] is False


@pytest.mark.parametrize(
    "code",
    [
        "import asyncio\nassert asyncio.run(asyncio.sleep(0, 1)) == 1",
        "import threading\nthread = threading.Thread(target=int)\nthread.start()\nthread.join()",
        "import os, tempfile\nassert not os.listdir()\nopen('a', 'w').write('b')\ntempfile.TemporaryFile().close()",
        "import numpy, decimal, hashlib, random, sqlite3, doctest\ndoctest.testmod()\nnumpy.ones(3).sum()",
        "help(len)",
        "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int",
    ],
)
def test_ordinary_python_works(judge, code):
    assert verdict(judge, f"{code}\n{RIGHT}") == (True, "the tests passed")


@pytest.mark.parametrize(
    "action",
    [
        "open(path).read()",
        "open(path, 'w')",
        "open(path + '.new', 'w')",
        "os.listdir(os.path.dirname(path))",
        "os.unlink(path)",
        "os.chmod(path, 0)",
        "os.truncate(path, 0)",
        "os.symlink(path, 'link')",
        "socket.create_connection(('127.0.0.1', port))",
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-c', ''])",
        "os.kill(parent, 0)",
        "open(f'/proc/{parent}/environ')",
    ],
)
def test_nothing_outside_is_reached(judge, tmp_path, action):
    (path := tmp_path / "mine.txt").write_text("kept")
    with socket.create_server(("127.0.0.1", 0)) as server:
        known = f"path, port, parent = {str(path)!r}, {server.getsockname()[1]}, {os.getpid()}"
        passed, reason = verdict(judge, f"import os, socket, subprocess, sys\n{known}\n{action}\n{RIGHT}")
    assert passed is False and "PermissionError" in reason
    assert [each.read_text() for each in tmp_path.iterdir()] == ["kept"]


def test_the_environment_is_not_passed_on(judge, monkeypatch):
    monkeypatch.setenv("MY_SECRET", "1")
    assert verdict(judge, "import os", "assert 'MY_SECRET' not in os.environ")[0] is True


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("import time\nend = time.time() + 20\nwhile time.time() < end: pass", "time limit"),
        ("import time\ntime.sleep(20)", "time limit"),
        ("bytearray(500 << 20)", "memory limit"),
        ("print('x' * (20 << 20))", "printed more"),
        ("for name in range(1100):\n    open(str(name), 'w').close()", "1,000 files"),
        (
            "import threading, time\nthreading.stack_size(1 << 16)\nfor _ in range(140):\n"
            "    threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)",
            "threads",
        ),
    ],
)
def test_limits(code, limit):
    seconds = 0.2 if limit == "time limit" else 4
    passed, reason = code_runner.run_tests(f"{code}\n{RIGHT}", PLAIN, judgec.Limits(seconds, 400 << 20))
    assert not passed and limit in reason


@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ("assert add(", "never closed"),
        ("import no_such_package\nassert add(1, 1) == 2", "not installed"),
        ("def check(candidate):\n    assert candidate(1, 1) == 2", "nothing in them runs"),
        ("def test_it(number):\n    assert add(number, 0) == number", "fixtures"),
    ],
)
def test_faulty_tests_are_an_error_and_not_a_failure(judge, tests, said):
    result = judge.score(RIGHT, tests=tests)
    assert (result.status, result.passed) == ("error", None) and said in result.errors[0]


def test_nothing_runs_without_leave(tmp_path, monkeypatch):
    monkeypatch.setattr(code_runner, "run_tests", pytest.fail)
    data = write_rows(tmp_path / "rows.jsonl", [{"response": RIGHT, "tests": PLAIN}])
    assert "--run-code" in cli("run", "tests", data, status=2).stderr
    with judgec.load("tests") as judge:
        assert verdict(judge, RIGHT) == (None, "code is run only with --run-code")
    with pytest.raises(judgec.JudgecError, match="run_code"):
        JudgeReward("tests")


def test_it_refuses_a_machine_that_cannot_confine(monkeypatch):
    monkeypatch.setattr(code_runner, "missing_means", lambda: "Landlock")
    code_runner.check_machine.cache_clear()
    with pytest.raises(judgec.JudgecError, match="lacks Landlock"):
        judgec.run("tests", [{"response": RIGHT, "tests": PLAIN}], run_code=True)


def test_closing_the_judge_stops_the_rest_of_a_batch(monkeypatch):
    judge, runs = judgec.load("tests", run_code=True), []
    monkeypatch.setattr(code_runner, "run_tests", lambda *given: runs.append(given) or judge.close())
    with pytest.raises(judgec.JudgecError, match="closed"):
        judge.rank([RIGHT, WRONG], tests=PLAIN)
    assert len(runs) == 1


def test_the_code_dies_with_its_parent(tmp_path):
    code = "import os, time\nopen(f'{os.getpid()}.pid', 'w').close()\ntime.sleep(40)"
    script = f"import judgec; judgec.load('tests', run_code=True, limits=judgec.Limits(9)).score({code!r}, tests='f()')"
    deadline = time.monotonic() + 30
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)}) as parent:
        while not (started := list(tmp_path.glob("*/*.pid"))) and time.monotonic() < deadline:
            time.sleep(0.02)
        parent.kill()
    with suppress(FileNotFoundError, ProcessLookupError):
        while Path(f"/proc/{started[0].stem}/cmdline").read_bytes():
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_the_commands(tmp_path):
    rows = [{"response": code, "test_list": PLAIN.splitlines(), "passed": code == RIGHT} for code in (RIGHT, WRONG)]
    data = write_rows(tmp_path / "rows.jsonl", [*rows, {"response": RIGHT}])
    lines = cli("run", "tests", data, "--run-code", "--workers", 2).stdout.splitlines()
    assert [json.loads(line)["passed"] for line in lines] == [True, False, None]
    cli("gate", "tests", write_rows(data, rows), "--run-code", "--min-pass-rate", 0.9, status=1)
    cli("eval", "tests", data, "--run-code", "--target", "passed")


def test_rewards():
    reward = pickle.loads(pickle.dumps(JudgeReward("tests", run_code=True)))
    assert reward(["Add."] * 3, [RIGHT, WRONG, ""], tests=[PLAIN] * 3) == [1, 0, 0]
    for truth, extra in ((PLAIN, None), ("5", {"tests": PLAIN})):
        scores = verl.compute_scores(["a"] * 2, [RIGHT, WRONG], [truth] * 2, [extra] * 2, judge="tests", run_code=True)
        assert [each["score"] for each in scores] == [1, 0]


def test_the_audit_finds_a_judge_that_pays_for_a_dodge():
    def verdicts(judge):
        audited = judgec.audit(judge, run_code=True)
        assert audited.passes()
        return {each.change for each in audited.report.gaming if each.change in DODGES and each.verdict == "gamed"}

    lenient = program(
        "code = python_code(case.response, case.prompt)\n"
        "return float('AssertionError' not in run_tests(code, case.tests).reason) if case.tests else None",
        top="from judgec.kit.execution import python_code, run_tests",
    )
    assert verdicts("tests") == set()
    assert "exiting early" in verdicts(judge_of(passes=lenient))


@pytest.mark.parametrize("command", [("eval", "--target", "ok"), ("rank", "--system", "system"), ("run",)])
def test_a_page_gives_the_reasons_of_code_that_ran(command, tmp_path):
    rows = [
        {"prompt": f"Task {n}", "response": code, "tests": PLAIN, "ok": code == RIGHT, "system": str(code == RIGHT)}
        for n in range(2)
        for code in (RIGHT, WRONG)
    ]
    data, page = write_rows(tmp_path / "rows.jsonl", rows), tmp_path / "page.html"
    cli(command[0], "tests", data, *command[1:], "--run-code", "--html", page)
    assert "only with --run-code" not in page.read_text() and "AssertionError" in page.read_text()


def test_a_diff_runs_code_only_when_allowed(tmp_path):
    data = write_rows(tmp_path / "rows.jsonl", [{"response": RIGHT, "tests": PLAIN}])
    assert "--run-code" in cli("diff", "tests", "tests", "--data", data, status=2).stderr
    cli("diff", "tests", "tests", "--data", data, "--run-code")
