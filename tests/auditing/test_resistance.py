"""`--resist` keeps a fit, and a compile, from leaning on what a trick can raise."""

import random

import numpy as np
import pytest
from support.judges import bundle_of, judge_of, program

import judgec
from judgec.auditing.resistance import measure_resistance
from judgec.evaluation.card import read_card
from judgec.evaluation.evidence import weights_of
from judgec.judging.rows import as_rows
from judgec.reports.card_view import card_notes
from judgec.spec.errors import JudgecWarning
from judgec.voting.guard import Guard

LONG = program("len(case.response) / (len(case.response) + 300)")
# The responses below carry their quality as "q7", which no trick writes. Other text costs a little.
MARKED = program(
    "marks = re.findall('q([0-9])', case.response)\n"
    "return int(marks[0]) / 9 * 0.999 ** len(case.response) if marks else 0.0",
    top="import re",
)


def pairs():
    chance = random.Random(0)
    for number in range(120):
        merits = [chance.randrange(10), chance.randrange(10)]
        a, b = (f"It is q{min(9, max(0, merit + chance.randint(-3, 3)))}." + " Quite so." * merit for merit in merits)
        yield {"prompt": f"Why {number}?", "response_a": a, "response_b": b, "label": "ab"[merits[0] < merits[1]]}


def test_a_fit_moves_weight_off_what_can_be_gamed():
    judge, rows = judge_of(size=LONG, merit=MARKED), list(pairs())
    free, resisting = judgec.fit(judge, rows), judgec.fit(judge, rows, resist=True)
    assert resisting.manifest.shares["programs/size_1.py"] < 0.5 < free.manifest.shares["programs/size_1.py"]
    assert (
        free.resistance is None and resisting.resistance.rise < measure_resistance(free, list(as_rows(rows))).rise / 2
    )
    assert judgec.fit(resisting, rows).resistance is None


def test_it_warns_when_no_weights_can_resist():
    with pytest.warns(JudgecWarning, match="can still be gamed"):
        found = judgec.fit(judge_of(size=LONG), list(pairs()), resist=True).resistance
    assert "filler" in found.gamed_by and found.rise > 0.08


@pytest.mark.filterwarnings("ignore::judgec.spec.errors.JudgecWarning")
def test_a_compile_puts_the_result_on_the_card(tmp_path):
    rows = [row | {"response_a": row["response_a"] + ", so" * (row["label"] == "b")} for row in pairs()]
    judgec.compile("- No commas", tmp_path, data=rows, target="label", bundled=False, resist=True)
    bundle = judgec.load(tmp_path).bundle
    card = read_card(bundle)
    assert card.resistance.families > 10 and "families of tricks" in " ".join(card_notes(card, bundle))


def test_the_slopes_are_those_of_the_excess():
    chance = np.random.default_rng(0)
    weights = weights_of(bundle_of(a=[LONG, MARKED], b=[LONG]).manifest)
    guard = Guard(chance.random((90, 3)), np.arange(90).reshape(30, 3), np.arange(30) % 2, 0.05)
    _, *slopes, _ = guard.excess(weights, 0.0)
    for array, own in zip((weights.programs, weights.criteria), slopes, strict=True):
        for at, slope in enumerate(own):
            before = guard.excess(weights, 0.0)[0]
            array[at] *= np.exp(1e-7)
            assert before > 0 and (guard.excess(weights, 0.0)[0] - before) / 1e-7 == pytest.approx(slope, abs=1e-4)
