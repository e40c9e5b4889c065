"""One run of a row's tests, seen from the parent: a fresh process and an empty folder, watched until it ends."""

import marshal
import os
import select
import signal
import site
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

from judgec.features.confinement import FILE_BYTES, READY, missing_means
from judgec.runtime.process import child_command
from judgec.runtime.sandbox import Limits
from judgec.spec.errors import JudgecError

# Tests do real work, where a judge's program only reads.
_TIMES_THE_CPU_LIMIT = 2.5
_WALL_PER_CPU_SECOND = 3
_MOST_THREADS, _MOST_FILES, _MOST_FOLDER_BYTES = 128, 1000, 64 << 20
_MOST_REPORT_BYTES = 4096
_TICK_SECONDS = 0.05
_SECONDS_TO_START = 60
# Each pool of threads, and each arena, would reserve much of the memory limit.
_FRUGAL = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


@cache
def check_machine() -> None:
    if missing := missing_means():
        raise JudgecError(
            f"--run-code cannot confine code on this machine: it lacks {missing}.",
            "Use Linux 5.13 or later on x86-64 or AArch64, where a container does not forbid Landlock.",
        )


def run_tests(code: str, tests: str, limits: Limits) -> tuple[bool, str] | str:
    """Whether the tests passed, and why not. A text alone is a fault of the tests or the harness."""
    check_machine()
    # Only a run that reaches the end of the tests says this, so exiting or printing proves nothing.
    token = os.urandom(16).hex().encode()
    seconds = limits.cpu_seconds * _TIMES_THE_CPU_LIMIT
    packages = [*site.getsitepackages(), *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)]
    with (
        tempfile.TemporaryDirectory(prefix="judgec-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile(buffering=0) as request,
        tempfile.TemporaryFile() as output,
    ):
        request.write(marshal.dumps((code, tests, packages, limits.memory_bytes, seconds)) + token)
        request.seek(0)
        report, stopped, status = _run(Path(folder), request, output, seconds)
        if not report.startswith(READY):
            output.seek(0)
            last_words = output.read(20_000).decode(errors="replace").strip().rpartition("\n")[2]
            return report.decode(errors="replace") or f"the sandbox for code did not start: {stopped or last_words}"
    said = report.removeprefix(READY)
    if stopped:
        return False, stopped
    if said == token:
        return True, "the tests passed"
    if said.startswith(b"!"):
        return False, said[1:].decode(errors="replace")
    if status == -signal.SIGKILL:
        return "the test run was killed from outside"
    return (
        False,
        f"the code {f'crashed ({signal.strsignal(-status)})' if status < 0 else 'exited'} before the tests ended",
    )


def _run(folder: Path, request: IO[bytes], output: IO[bytes], seconds: float) -> tuple[bytes, str, int]:
    """The harness's report, the limit that stopped it if any, and its exit status."""
    command, environment = child_command("features.harness")
    environment |= {"HOME": str(folder), "TMPDIR": str(folder), **_FRUGAL}
    with subprocess.Popen(
        command, 0, stdin=request, stdout=subprocess.PIPE, stderr=output, cwd=folder, env=environment, process_group=0
    ) as process:
        assert process.stdout
        report, stopped, is_open = b"", "", True
        deadline = time.monotonic() + _SECONDS_TO_START
        pipe = select.poll()
        pipe.register(process.stdout)
        try:
            while not stopped and (is_open or process.poll() is None):
                if not is_open:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_TICK_SECONDS)
                elif pipe.poll(1000 * _TICK_SECONDS):
                    chunk = process.stdout.read(_MOST_REPORT_BYTES)
                    if not report:
                        deadline = time.monotonic() + _WALL_PER_CPU_SECOND * seconds
                    report, is_open = (report + chunk)[:_MOST_REPORT_BYTES], bool(chunk)
                elif process.poll() is not None:
                    # A fork of this process may hold the pipe open.
                    is_open = bool(pipe.poll(0))
                stopped = _limit_passed(process, folder, output, seconds, deadline)
        finally:
            process.kill()
    return report, stopped, process.returncode


def _limit_passed(
    process: "subprocess.Popen[bytes]", folder: Path, output: IO[bytes], seconds: float, deadline: float
) -> str:
    if os.fstat(output.fileno()).st_size >= FILE_BYTES:
        return f"the code printed more than {FILE_BYTES >> 20} MB"
    if _is_overfull(folder):
        return f"the code wrote more than {_MOST_FILES:,} files or {_MOST_FOLDER_BYTES >> 20} MB"
    if process.returncode is not None:
        return ""
    used = threads = 0.0
    with suppress(OSError):
        fields = Path(f"/proc/{process.pid}/stat").read_bytes().rpartition(b")")[2].split()
        used, threads = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(fields[17])
    if threads > _MOST_THREADS:
        return f"the code started more than {_MOST_THREADS} threads"
    return (
        f"the code went over the time limit of {seconds:g} s" if used > seconds or time.monotonic() > deadline else ""
    )


def _is_overfull(folder: Path) -> bool:
    files = size = 0
    waiting = [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    files, size = files + 1, size + entry.stat().st_size
                    if files > _MOST_FILES or size > _MOST_FOLDER_BYTES:
                        return True
                    waiting += [entry.path] * entry.is_dir()
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # A folder that cannot be read could hide any amount.
            return True
    return False
