"""One worker process, seen from the parent."""

import json
import marshal
import mmap
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, Any

from judgec.runtime import protocol
from judgec.runtime.lifeline import Lifeline

# -S, -s and -P keep site hooks and the working folder out; -I would do so too, but ignores PYTHONHASHSEED.
_FLAGS = ("-S", "-s", "-P", "-X", "utf8")
_BOOTSTRAP = "import sys; sys.path.append(sys.argv[1]); from judgec.{} import main; main()"
# Some builds of Python cannot start without these. No other variable, and so no key, reaches a worker.
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_PACKAGE_PARENT = Path(__file__).resolve().parents[2]
_TICK_SECONDS = 0.25
_PATIENCE_OUTSIDE_CELLS = 120.0


def child_command(module: str) -> tuple[list[str], dict[str, str]]:
    """The command and environment of a bare interpreter that runs the module's `main`."""
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    command = [sys.executable, *_FLAGS, "-c", _BOOTSTRAP.format(module), str(_PACKAGE_PARENT)]
    return command, environment | {"PYTHONHASHSEED": "0"}


class WorkerDied(Exception):
    """The worker ended while running `cell`, which is NO_CELL if no program was running."""

    def __init__(self, cell: int, why: str) -> None:
        super().__init__(cell, why)
        self.cell = cell
        self.why = why


class WorkerProcess:
    """A fresh interpreter rather than a fork, which would hold the parent's secrets."""

    def __init__(self) -> None:
        self._owner = os.getpid()
        self._scratch = _anonymous_file()
        self._scratch.write(protocol.PROGRESS.pack(protocol.NO_CELL))
        self._progress = mmap.mmap(self._scratch.fileno(), protocol.PROGRESS.size)
        command, environment = child_command("runtime.worker")
        self._lifeline = Lifeline()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Standard error is the one further descriptor that every system can pass on. Its first bytes are
            # the progress counter, and a failure to start is written after them.
            stderr=self._scratch,
            bufsize=0,
            env=environment,
            cwd=_PACKAGE_PARENT.anchor,
            start_new_session=True,
            pass_fds=self._lifeline.to_inherit,
        )
        self._lifeline.tie(self._process.pid)
        self._calls = 0
        self._patience: float | None = None
        self._stalled = False
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="judgec-watchdog", daemon=True).start()

    def call(self, message: object, max_reply_bytes: int, wall_seconds: float) -> tuple[bytes, dict[str, Any]]:
        """Send a message and wait for its scores and notes. Any failure, Ctrl-C too, ends the worker."""
        assert self._process.stdin and self._process.stdout
        self._calls += 1
        self._patience = wall_seconds
        try:
            protocol.send(self._process.stdin, marshal.dumps(message))  # type: ignore[arg-type]
            scores = protocol.receive(self._process.stdout, max_reply_bytes)
            return scores, json.loads(protocol.receive(self._process.stdout, max_reply_bytes).decode())
        except (EOFError, OSError, json.JSONDecodeError, UnicodeDecodeError):
            raise self._post_mortem() from None
        except BaseException:
            self.close()
            raise
        finally:
            self._patience = None

    def close(self) -> None:
        """End the worker. In a forked child, only let go of it: it belongs to the parent."""
        if os.getpid() == self._owner:
            self._closed.set()
            self._process.kill()
            self._process.wait()
        else:
            self._process.returncode = 0
        for stream in (self._process.stdin, self._process.stdout, self._scratch, self._lifeline):
            if stream:
                stream.close()

    def _cell(self) -> int:
        return int(protocol.PROGRESS.unpack(self._progress[:])[0])

    def _post_mortem(self) -> WorkerDied:
        self._process.kill()
        status = self._process.wait()
        if self._stalled or -status == getattr(signal, "SIGPROF", None):
            why = "went over the time limit"
        else:
            self._scratch.seek(protocol.PROGRESS.size)
            last_words = self._scratch.read(20_000).decode(errors="replace").strip().rpartition("\n")[2]
            why = f"crashed its worker ({last_words or f'exit status {status}'})"
        self.close()
        return WorkerDied(self._cell(), why)

    def _watch(self) -> None:
        """Kill a worker that stays in one cell too long. Ticks are counted, so a sleeping laptop is no stall."""
        seen, waited = None, 0.0
        while not self._closed.wait(_TICK_SECONDS):
            patience, now = self._patience, (self._calls, self._cell())
            waited = waited + _TICK_SECONDS if patience is not None and now == seen else 0.0
            seen = now
            if patience is not None and waited > (_PATIENCE_OUTSIDE_CELLS if now[1] == protocol.NO_CELL else patience):
                self._stalled = True
                self._process.kill()


def _anonymous_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("judgec-progress"), "w+b", buffering=0)
    import tempfile

    return tempfile.TemporaryFile(buffering=0)
