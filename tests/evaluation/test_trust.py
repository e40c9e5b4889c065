import json
import random

import pytest
from support.judges import cli, program, write_rows


@pytest.fixture
def trust(tmp_path):
    def run(rows, *options):
        printed = cli("eval", write_rows(tmp_path / "rows.jsonl", rows), "--column", "llm", "--json", *options).stdout
        return json.loads(printed, parse_constant=pytest.fail)["trust"]

    return run


def rated(judge, prompts=60):
    """Six systems whose means differ a little, in ratings that differ a lot. `judge` takes (rating, system, chance)."""
    chance = random.Random(0)
    ratings = [
        (at, system, round(2 + system / 5 + chance.uniform(-1, 1), 2)) for at in range(prompts) for system in range(6)
    ]
    return [
        {
            "prompt": f"q{at}",
            "response": "r",
            "system": f"s{system}",
            "rating": rating,
            "llm": judge(rating, system, chance),
        }
        for at, system, rating in ratings
    ]


@pytest.mark.parametrize(
    ("judge", "verdict"),
    [
        (lambda rating, system, chance: rating + chance.gauss(0, 0.2), "fit to judge single rows"),
        (lambda rating, system, chance: 2 + system / 5 + chance.uniform(-1, 1), "fit to screen systems"),
        (lambda rating, system, chance: 6 - rating, "neither"),
        (lambda rating, system, chance: 3, "neither"),
        # One system singled out, and the others tied, is no order.
        (lambda rating, system, chance: 3 - (system == 0), "neither"),
    ],
)
def test_the_verdict_says_what_the_judge_is_fit_for(trust, judge, verdict):
    assert trust(rated(judge))["verdict"] == verdict


def test_a_perfect_judge_on_few_labels_gets_no_verdict(trust):
    report = trust(rated(lambda rating, *_: rating, prompts=4))
    assert report["verdict"] == "too few labels to say" and "there are 24 on 4" in report["why"]


def test_an_offset_is_kept_apart_from_agreement(trust):
    overall = trust(rated(lambda rating, *_: rating + 1))["criteria"][0]
    assert overall["offset"]["estimate"]["value"] == pytest.approx(1)
    assert overall["order"]["tau"]["value"] == overall["rows"]["estimate"]["value"] == pytest.approx(1)
    assert overall["worst"] == []


def test_scores_on_another_scale_are_mapped_before_the_offset(trust):
    offset = trust(rated(lambda rating, *_: 25 * (rating - 1)))["criteria"][0]["offset"]
    assert (offset["scale"], offset["mapped_from"]) == ([1, 5], [0, 100])
    assert offset["estimate"]["value"] == pytest.approx(0, abs=1e-9)


def test_each_quality_is_held_against_its_own_score(trust):
    rows = rated(lambda rating, *_: {"Clear": rating, "true": 6 - rating})
    rows = [{**row, "rating": {"clear": row["rating"], "true": row["rating"]}} for row in rows]
    verdicts = {each["name"]: each["verdict"] for each in trust(rows)["criteria"][1:]}
    assert verdicts == {"clear": "fit to judge single rows", "true": "neither"}


def test_the_worst_disagreement_comes_first(trust):
    rows = rated(lambda rating, *_: rating)
    rows[17] |= {"id": "planted", "rating": 1, "llm": 5}
    first = trust(rows)["criteria"][0]["worst"][0]
    assert (first["id"], first["judge"], first["human"]) == ("planted", 5, 1)


def test_agreement_between_people_stands_beside_the_judges(trust):
    # One person in three dissents on every second pair, and the judge always sides with the majority.
    rows = [
        {
            "prompt": f"q{at}",
            "response_a": "x",
            "response_b": "y",
            "label": "a",
            "annotations": ["a", "a", "ab"[at % 2]],
            "llm": "a",
        }
        for at in range(40)
    ]
    between = trust(rows)["criteria"][0]["between_humans"]
    assert between["humans"]["value"] == pytest.approx((1 + 1 / 3) / 2)
    assert between["judge"]["value"] == pytest.approx((1 + 2 / 3) / 2)


def test_abstentions_are_reported_and_never_scored(trust):
    report = trust(rated(lambda rating, system, chance: rating if system % 2 else None))
    assert report["criteria"][0]["rows"]["n"] == 180
    assert "the 50% of labelled rows that it decides" in report["why"]


def test_pass_and_fail_use_the_area_under_the_curve(trust):
    rows = [{"prompt": f"q{at}", "response": "r", "passed": at % 2 == 0, "llm": 0.9 - at % 2 / 2} for at in range(40)]
    overall = trust(rows)["criteria"][0]
    assert (overall["rows"]["metric"], overall["rows"]["estimate"]["value"]) == ("auc", 1)
    assert (overall["screens_systems"], overall["verdict"]) == ("untested", "fit to judge single rows")


def test_the_terminal_report_ends_with_the_verdict(tmp_path):
    rows = rated(lambda rating, *_: 6 - rating)
    rows = [{**row, "response": "\x1b[31m[bold]r"} for row in rows]
    printed = cli("eval", write_rows(tmp_path / "rows.jsonl", rows), "--column", "llm").stdout
    assert printed.splitlines()[-1].startswith("Verdict: neither.")
    assert "\x1b" not in printed and "[bold]r" in printed


def test_rows_that_fitted_the_judge_are_cross_validated_or_left_out(tmp_path):
    (tmp_path / "judge.py").write_text(program("int(case.response) / 5"))
    rows = [{"prompt": f"q{at}", "response": str(at % 5), "rating": at % 5 + 1} for at in range(90)]
    seen, everything = write_rows(tmp_path / "seen.jsonl", rows[:40]), write_rows(tmp_path / "all.jsonl", rows)
    cli("fit", tmp_path / "judge.py", seen, "-o", tmp_path / "fitted")
    few = write_rows(tmp_path / "few.jsonl", rows[:15])
    mixed = write_rows(tmp_path / "mixed.jsonl", rows[:15] + rows[40:])
    on_few, on_mixed, on_all = (
        json.loads(cli("eval", tmp_path / "fitted", data, "--json").stdout)["trust"]
        for data in (few, mixed, everything)
    )
    assert on_few["verdict"] == "too few labels to say" and "fitted on every labelled prompt" in on_few["why"]
    assert [each["criteria"][0]["rows"]["n"] for each in (on_mixed, on_all)] == [50, 90]
    assert "judged by a fit on other prompts" in cli("eval", tmp_path / "fitted", seen).output
