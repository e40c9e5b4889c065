import pytest
from support.judges import bundle_of, program, write_rows
from support.pages import MARKUP

from judgec.spec.folder import write_folder


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Two judges and rows of each shape, with markup wherever a user's text can go."""
    folder = tmp_path_factory.mktemp("project")
    level = "int(case.response.split()[0])"
    for name, lowest in (("judge", 0), ("stricter", 5)):
        bundle = bundle_of(
            high=(program(f"{level} / 10, f'saw {{case.response}}'", f"{MARKUP!r}"), {"text": MARKUP}),
            even=program(f"({level} % 2 == 0) / 10"),
            above=(program(f"float({level} > {lowest})"), {"kind": "exact", "rule": True, "weight": 0.0}),
            true=[],
        )
        write_folder(bundle, folder / name)
    systems = ["plain", MARKUP[:90], "third"]
    common = [{"id": f"{MARKUP}{at}", "prompt": f"q{at} {MARKUP}", "subset": systems[at % 2]} for at in range(36)]
    singles = [
        {
            **row,
            "prompt": f"q{at // 3} {MARKUP}",
            "response": f"{(at * 7 + 3) % 10} {MARKUP}",
            "system": systems[at % 3],
            "rating": at % 5 + 1,
        }
        for at, row in enumerate(common)
    ]
    pairs = [
        {**row, "response_a": f"{at % 10} {MARKUP}", "response_b": f"4 {MARKUP}", "label": "ab"[at % 3 == 0]}
        | {"model_a": systems[at % 3], "model_b": systems[at % 3 - 1]}
        for at, row in enumerate(common)
    ]
    groups = [
        {
            **row,
            "responses": [f"{(at + step) % 10} {MARKUP}" for step in (1, 4, 6)],
            "systems": systems,
            "ratings": [1, 3, 2],
        }
        for at, row in enumerate(common)
    ]
    for name, rows in {"singles": singles, "pairs": pairs, "groups": groups}.items():
        write_rows(folder / f"{name}.jsonl", [*rows, {"id": "unreadable"}])
    return folder
