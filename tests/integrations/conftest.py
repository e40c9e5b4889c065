import pytest
from support.host_judges import WHOLE_CASE, make_judge

import judgec


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Hosts leave logs and caches in the working folder and the user's."""
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME", "DSPY_CACHEDIR"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    for name in ("CONFIDENT_API_KEY", "RAY_ADDRESS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return make_judge(tmp_path_factory.mktemp("judges") / "tiny")


@pytest.fixture(scope="session")
def judge(folder):
    with judgec.load(folder) as loaded:
        yield loaded


@pytest.fixture(scope="session")
def whole_case(tmp_path_factory):
    path = tmp_path_factory.mktemp("judges") / "whole.py"
    path.write_text(WHOLE_CASE)
    return str(path)
