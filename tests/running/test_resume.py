import json
import platform
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.host_judges import judgec, write_rows

PROGRAM = """
def judge(case):
    for _ in range(20_000):
        pass
    return len(str(case.response)) / 100
"""
RUN = ["run", "length.py", "data.jsonl"]


@pytest.fixture(autouse=True)
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("length.py").write_text(PROGRAM)
    write_rows(Path("data.jsonl"), [{"response": "é" * (n % 100) if n % 77 else None} for n in range(1, 1500)])


def start(*options, **settings):
    return subprocess.Popen([sys.executable, "-m", "judgec", *RUN, *options], stderr=subprocess.PIPE, **settings)


def fill_disk(name):
    """A file size limit makes a write fail part of the way through a row, as a full disk does."""
    process = start("-o", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_001, 50_001)))
    message = process.communicate()[1].decode()
    assert (process.returncode, "--resume" in message, "Traceback" in message) == (2, True, False)


def assert_resumes_to_the_same_bytes(name):
    assert not Path(name).exists()
    kept = Path(f"{name}.partial").read_bytes().count(b"\n")
    resumed = judgec(*RUN, "-o", name, "--resume")
    assert 0 < kept < 1499
    assert f"after {kept:,} rows" in resumed.stderr
    assert "1,480 ok, 0 abstain, 19 error" in resumed.stderr
    judgec(*RUN, "-o", f"whole/{name}")
    assert Path(name).read_bytes() == Path("whole", name).read_bytes()
    assert {path.name for path in Path().iterdir()} == {"length.py", "data.jsonl", "whole", name}


@pytest.mark.parametrize(("stop", "name"), [(signal.SIGINT, "out.csv"), (signal.SIGKILL, "out.jsonl")])
def test_resume_after_a_signal(stop, name):
    process = start("-o", name)
    partial = Path(f"{name}.partial")
    while process.poll() is None and not (partial.exists() and partial.stat().st_size):
        time.sleep(0.002)
    process.send_signal(signal.SIGSTOP)
    assert "Another run is writing" in judgec(*RUN, "-o", name).stderr
    process.send_signal(stop)
    process.send_signal(signal.SIGCONT)
    assert b"Traceback" not in process.communicate()[1]
    assert_resumes_to_the_same_bytes(name)


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.parquet"])
def test_resume_after_a_full_disk(name):
    fill_disk(name)
    assert_resumes_to_the_same_bytes(name)


def test_resume_refuses_any_change_and_keeps_the_work():
    fill_disk("out.jsonl")
    kept = Path("out.jsonl.partial").read_bytes()

    def refusal(*options):
        result = judgec(*RUN, "-o", "out.jsonl", "--resume", *options)
        assert (result.exit_code, Path("out.jsonl.partial").read_bytes()) == (2, kept)
        return result.stderr

    assert "the options changed" in refusal("--reasons")
    record = Path("out.jsonl.resume").read_text()
    assert json.loads(kept.splitlines()[0])["python"] == platform.python_version()
    Path("out.jsonl.resume").write_text(record.replace(f'"{platform.python_version()}"', '"3.0.0"'))
    assert "the Python version changed" in refusal()
    Path("out.jsonl.resume").write_text(record)
    Path("length.py").write_text(PROGRAM.replace("100", "200"))
    assert "the judge changed" in refusal()
    Path("length.py").write_text(PROGRAM)
    Path("data.jsonl").write_text(Path("data.jsonl").read_text().replace("00e9", "00e8", 1))
    assert "the input changed" in refusal()
    assert "Starting out.jsonl over" in judgec(*RUN, "-o", "out.jsonl").stderr
    assert len(Path("out.jsonl").read_text().splitlines()) == 1499


def test_resume_needs_a_file():
    assert judgec(*RUN, "--resume").exit_code == 2


def test_a_closed_pipe_ends_quietly():
    process = start(stdout=subprocess.PIPE)
    assert json.loads(process.stdout.readline())["id"] == 1
    process.stdout.close()
    assert [line.split(b":")[0] for line in process.stderr] == [b"read"]
    assert process.wait() == 0
