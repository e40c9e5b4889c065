import random

import pytest
from support.judges import bundle_of, program, write_rows
from support.pages import MARKUP

from judgec.spec.folder import write_folder


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A response is two digits and some markup. People go by the first digit, and the judge trusts both alike."""
    monkeypatch.chdir(tmp_path)
    digit = "int(case.response[{}]) / 9 if case.response[:2].isdigit() and len(case.response) > 1 else 0.0"
    write_folder(
        bundle_of(first=program(digit.format(0), repr(MARKUP)), second=program(digit.format(1))), tmp_path / "judge"
    )
    chance, pairs = random.Random(0), []
    for at in range(120):
        a, b = (f"{first}{chance.randrange(10)} {MARKUP}" for first in chance.sample(range(10), 2))
        names = {"id": f"secret-{at}", "model_a": "secret-x", "model_b": "secret-y"}
        pairs.append({**names, "prompt": f"q{at // 2} {MARKUP}", "response_a": a, "response_b": b})
    write_rows(tmp_path / "pairs.jsonl", pairs)
    labelled = [{**row, "label": "a" if row["response_a"] > row["response_b"] else "b"} for row in pairs]
    write_rows(tmp_path / "labelled.jsonl", labelled)
    write_rows(tmp_path / "singles.jsonl", [{"prompt": row["prompt"], "response": row["response_a"]} for row in pairs])
    return tmp_path
