import subprocess
import sys

import pytest
from support.judges import bundle_of, program

from judgec.judges_library.store import Store
from judgec.spec.files import atomic_open, write_text

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no file locks")


def kill_inside(block, path):
    code = f"import os, pathlib\nfrom judgec.spec import files, folder\npath = pathlib.Path({str(path)!r})\n"
    subprocess.run([sys.executable, "-c", f"{code}with {block}: os.kill(os.getpid(), 9)"])


def test_the_next_writer_clears_what_a_killed_one_left(tmp_path):
    (tmp_path / ".mine.tmp").touch()
    kill_inside("files.atomic_open(path)", tmp_path / "out.jsonl")
    assert len(list(tmp_path.iterdir())) == 2
    write_text(tmp_path / "other.jsonl", "")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".mine.tmp", "other.jsonl"]


def test_the_library_clears_a_half_added_judge(tmp_path):
    kill_inside("folder.staging({'a/b': 'c'}, path)", tmp_path / "brief/new")
    assert any((tmp_path / "brief").iterdir())
    Store("user", tmp_path).add(bundle_of(one=program("1")), "brief")
    assert [path.name for path in (tmp_path / "brief").iterdir()] == ["1"]


def test_a_living_writer_keeps_its_file(tmp_path):
    with atomic_open(tmp_path / "slow") as stream:
        write_text(tmp_path / "quick", "")
        stream.write(b"kept")
    assert (tmp_path / "slow").read_bytes() == b"kept"
