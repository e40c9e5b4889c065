"""Scores depend on the kit, so its outputs are pinned for each kit version.

If this fails, an existing output has changed: raise KIT_VERSION, and keep the old output behind `since`. Run this file
to record the latest version.
"""

import json
from pathlib import Path

import pytest

from judgec import kit
from judgec.kit import version
from judgec.kit.constraints import find_constraints
from judgec.kit.lazy import lazy
from judgec.spec.bundle import sha256
from judgec.spec.versions import KIT_VERSION

GOLDEN = Path(__file__).with_name("golden.json")
SOURCES = Path(__file__).with_name("golden.txt").read_text("utf-8").split("\n====\n")


def digests():
    texts = list(map(kit.Text, SOURCES))
    outputs = {
        name: [getattr(text, name) for text in texts]
        for name, value in vars(kit.Text).items()
        if isinstance(value, lazy) and not name.startswith("_")
    }
    for function in (kit.equations, kit.contradictions, kit.requests_in, kit.items_requested, find_constraints):
        outputs[function.__name__] = list(map(function, texts))
    outputs["answer"] = [kit.Case(texts[0], text).answer for text in texts]
    outputs["substance"] = [kit.Case(texts[0], text).substance for text in texts]
    outputs["checks"] = [each.check(text).met for each in find_constraints(texts[0]) for text in texts]
    return {name: sha256(json.dumps(values, default=sorted))[:12] for name, values in outputs.items()}


@pytest.mark.parametrize("number", range(1, KIT_VERSION + 1))
def test_each_version_keeps_its_outputs(number, monkeypatch):
    monkeypatch.setattr(version, "_in_use", number)
    recorded, now = json.loads(GOLDEN.read_text())[str(number)], digests()
    assert {name: now[name] for name in recorded} == recorded


if __name__ == "__main__":
    GOLDEN.write_text(json.dumps(json.loads(GOLDEN.read_text()) | {str(KIT_VERSION): digests()}, indent=1) + "\n")
