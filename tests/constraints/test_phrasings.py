from pathlib import Path

import pytest

from judgec.kit import constraints
from judgec.kit.constraints import find_constraints, parse_constraints


def read_table(name):
    """(text, constraints) for each line of a table of phrasings."""
    rows, meaning = [], ()
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            meaning = () if line == "= ()" else eval(f"({line[2:]},)", dict(vars(constraints)))
        elif line and not line.startswith("# "):
            rows.append((line.replace("\\n", "\n"), meaning))
    return rows


@pytest.mark.parametrize(("criterion", "meaning"), read_table("phrasings.txt"))
def test_a_criterion_is_understood_in_full_or_not_at_all(criterion, meaning):
    assert parse_constraints(criterion) == meaning


@pytest.mark.parametrize(("prompt", "meaning"), read_table("prompts.txt"))
def test_only_instructions_about_the_response_are_found_in_a_prompt(prompt, meaning):
    assert find_constraints(prompt) == meaning
