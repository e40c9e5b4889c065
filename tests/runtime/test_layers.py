"""Each layer of the operating system on its own, with plain Python that the policy would have refused."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support.judges import program

from judgec.runtime import process
from judgec.runtime.sandbox import Limits, Program, Sandbox
from judgec.spec.rows import CaseInput

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these layers are Linux's")

ACTIONS = {
    "read": "open(path).read()",
    "write": "open(path, 'w').write('changed')",
    "delete": "os.unlink(path)",
    "connect": "socket.socket().connect(('127.0.0.1', port))",
    "fork": "os.fork() or os._exit(0)",
    "execute": "os.execv(sys.executable, [sys.executable, '-c', ''])",
    "signal": "os.kill(parent, 0)",
    "allocate": "bytearray(600 << 20)",
    "loop": "sum(range(10**12))",
}
SCRIPT = """
import os, socket, sys
from judgec.runtime import lockdown, seccomp
path, port, parent = {path!r}, {port}, os.getppid()
{layer}
try:
    {action}
except (OSError, MemoryError):
    os._exit(7)
os._exit(0)
"""
BLOCKED = 7


@pytest.fixture
def attempt(tmp_path):
    path = tmp_path / "file.txt"
    path.write_text("kept")
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def run(layer, action):
            script = SCRIPT.format(path=str(path), port=listener.getsockname()[1], layer=layer, action=ACTIONS[action])
            return subprocess.run([sys.executable, "-c", script], timeout=60).returncode

        yield run


@pytest.mark.parametrize("action", ["read", "write", "delete", "connect", "fork", "execute", "signal"])
def test_the_kernel_filter_alone(attempt, action):
    assert attempt("assert seccomp.install()", action) == BLOCKED
    assert attempt("", action) == 0


@pytest.mark.parametrize("action", ["read", "write", "connect"])
def test_the_descriptor_limit_alone(attempt, action):
    assert attempt("assert lockdown.forbid_new_files()", action) == BLOCKED


def test_the_memory_limit_alone(attempt):
    assert attempt("assert lockdown.limit_memory(300 << 20)", "allocate") == BLOCKED
    assert attempt("", "allocate") == 0


def test_the_cpu_timer_alone_stops_a_loop_inside_c(attempt):
    assert attempt("lockdown.cpu_timer()(0.1)", "loop") == -signal.SIGPROF


def test_the_watchdog_alone(monkeypatch):
    without_timer = "import judgec.runtime.lockdown as layers; layers.cpu_timer = lambda: None; from judgec"
    monkeypatch.setattr(process, "_BOOTSTRAP", process._BOOTSTRAP.replace("from judgec", without_timer))
    with Sandbox([Program("p.py", program("while case.response: pass\nreturn 1"))], limits=Limits(0.1)) as sandbox:
        stuck, fine = sandbox.run([CaseInput("", "loop"), CaseInput("", "")])
        assert "cpu timer" not in sandbox.layers
    assert (stuck.errors, fine.scores) == ({0: "went over the time limit"}, [1])


def test_a_worker_has_every_layer_and_no_secret(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    with Sandbox([Program("p.py", program("1"))]) as sandbox:
        assert {"cpu timer", "memory limit", "no new files", "kernel filter"} < set(sandbox.layers)
        folder = Path("/proc", str(sandbox._started[0]._process.pid))
        assert b"sk-secret" not in (folder / "environ").read_bytes()
        assert "Seccomp:\t2" in (folder / "status").read_text()
    assert not folder.exists()


WHILE_LOOPING = "threading.Timer(0.3, os.kill, [os.getpid(), 9]).start(); judge.score('loop')"


@pytest.mark.parametrize("ending", ["", "os.kill(os.getpid(), 9)", WHILE_LOOPING])
def test_an_unguarded_script_leaves_no_process(tmp_path, ending):
    (tmp_path / "p.py").write_text(program("while case.response == 'loop': pass\nreturn 1"))
    script = tmp_path / "script.py"
    script.write_text(
        "import os, threading, judgec\njudge = judgec.load('p.py', limits=judgec.Limits(60))\n"
        "assert judge.score('x').score == 1\n"
        f"print(judge.sandbox._started[0]._process.pid, flush=True)\ninput()\n{ending}"
    )
    with subprocess.Popen([sys.executable, script], cwd=tmp_path, stdin=-1, stdout=-1) as parent:
        # A process that has ended has no command line, even before it is reaped.
        command_line = Path(f"/proc/{int(parent.stdout.readline())}/cmdline")
        assert command_line.read_bytes()
        parent.communicate(b"\n")
    deadline = time.monotonic() + 30
    with suppress(FileNotFoundError, ProcessLookupError):
        while command_line.read_bytes():
            assert time.monotonic() < deadline
            time.sleep(0.01)
