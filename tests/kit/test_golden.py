"""Scores depend on the kit, so its outputs are pinned for each kit version.

If this fails, an existing output has changed: raise KIT_VERSION. Run this file to record a new version or new names.
"""

import json
from pathlib import Path

from judgec import kit
from judgec.kit.constraints import find_constraints
from judgec.kit.lazy import lazy
from judgec.spec.bundle import sha256
from judgec.spec.versions import KIT_VERSION

GOLDEN = Path(__file__).with_name("golden.json")
TEXTS = [kit.Text(text) for text in Path(__file__).with_name("golden.txt").read_text("utf-8").split("\n====\n")]


def digests():
    outputs = {
        name: [getattr(text, name) for text in TEXTS]
        for name, value in vars(kit.Text).items()
        if isinstance(value, lazy) and not name.startswith("_")
    }
    for function in (kit.equations, kit.contradictions, kit.requests_in, kit.items_requested, find_constraints):
        outputs[function.__name__] = list(map(function, TEXTS))
    outputs["answer"] = [kit.Case(TEXTS[0], text).answer for text in TEXTS]
    outputs["substance"] = [kit.Case(TEXTS[0], text).substance for text in TEXTS]
    outputs["checks"] = [each.check(text).met for each in find_constraints(TEXTS[0]) for text in TEXTS]
    return {name: sha256(json.dumps(values, default=sorted))[:12] for name, values in outputs.items()}


def test_outputs_are_those_of_this_kit_version():
    assert digests() == json.loads(GOLDEN.read_text())[str(KIT_VERSION)]


if __name__ == "__main__":
    GOLDEN.write_text(json.dumps({KIT_VERSION: digests()}, indent=1) + "\n")
