import math
import random

import pytest
from support.llm_modes import against, fenced, judgec, make_judge, pair, prefers_higher, scripted, write_rows
from support.scripted_server import scripted_server

from judgec.spec.bundle import fingerprint
from judgec.stats.selective import binomial_cdf, choose_threshold

# Programs like long responses; the scripted model likes high numbers.
LONG = ("long", "min(len(text) / 100, 1.0) if '?' not in text else None", {"kind": "proxy"})
CALM = ("calm", "float('!' not in text)", {"rule": True, "weight": 0})


def sized(number, length):
    return str(number).ljust(length, ".")


@pytest.fixture
def run(tmp_path):
    def arguments(rows, *criteria, **bundle):
        judge = make_judge(tmp_path / "judge", *(criteria or [LONG]), **bundle)
        return "run", judge, write_rows(tmp_path / "rows.jsonl", rows)

    return arguments


def verdicts(ran):
    return [(row["winner"], row["decided_by"]) for row in ran.rows]


def test_only_doubtful_pairs_and_abstentions_reach_the_model(run):
    rows = [
        pair(sized(1, 90), "9"),
        pair(sized(1, 12), sized(9, 10)),
        pair("9?", "1"),
        pair(sized(5, 12), sized(5, 10)),
    ]
    with scripted_server(prefers_higher) as server:
        assert "3 rows need up to 6 calls" in against(server, *run(rows), "--dry-run").out
        ran = against(server, *run(rows))
    assert verdicts(ran) == [("a", "programs"), ("b", "llm"), ("a", "llm"), ("a", "both")]
    assert len(server.calls) == 6


def test_the_model_marks_only_open_criteria_and_its_rule_can_veto(run):
    rows = [{"prompt": "p", "response": text} for text in (sized(1, 50), sized(2, 50), "3!", "4 crash")]
    criteria = ("long", "len(text) / 100 if 'crash' not in text else 1 / 0"), CALM, ("true", None, {"rule": True})
    ran = scripted(
        lambda call: "Score: pass" if "1." in fenced(call, "response")[0] else "Score: fail", *run(rows, *criteria)
    )
    assert [(row["score"], row["broken"], row["decided_by"]) for row in ran.rows] == [
        (0.75, [], "both"),
        (0, ["true"], "both"),
        (0, ["calm"], "programs"),
        (None, [], "programs"),
    ]
    assert len(ran.calls) == 2 and "It is long" not in ran.calls[0].text


def test_a_response_that_no_program_scores_is_marked_whole(run):
    ran = scripted(lambda call: "Score: 4", *run([{"prompt": "p", "response": "Why?"}]))
    assert (ran.rows[0]["score"], ran.rows[0]["decided_by"]) == (0.75, "llm")


def test_the_model_cannot_overturn_a_broken_rule(run):
    ran = scripted(prefers_higher, *run([pair("9!", "1")], LONG, CALM))
    assert (verdicts(ran), ran.calls) == ([("b", "programs")], [])


def test_an_unreadable_reply_is_an_error(run):
    ran = scripted(lambda call: "Hmm.", *run([pair("1.", "9"), pair(sized(1, 90), "9")]))
    assert [row["status"] for row in ran.rows] == ["error", "ok"]


@pytest.mark.parametrize("limit", [("--max-calls", 2), ("--escalate-share", 0.4)])
def test_a_budget_goes_to_the_most_doubtful_row(run, limit):
    ran = scripted(prefers_higher, *run([pair(sized(1, length), "9") for length in (6, 2, 4)]), *limit)
    assert verdicts(ran) == [("a", "programs"), ("b", "llm"), ("a", "programs")]
    assert (ran.code, ran.rows[0]["unsettled"]) == (0, True)


def test_the_crowd_can_decide(run):
    ran = scripted(prefers_higher, *run([pair("1.", "9", crowd=["5"])]), "--escalate-to", "crowd")
    assert (verdicts(ran), ran.rows[0]["critiques"]) == ([("b", "llm")], [1, 0])


def calibration(tmp_path, count):
    """Programs are right when the gap in length is 40 or more, and wrong below it."""
    rows = [
        pair(sized(1, gap + 1), "9", label="a" if gap >= 40 else "b", prompt=f"q{gap}")
        for gap in range(90, 90 - count, -1)
    ]
    return "--agreement", 0.95, "--calibrate", write_rows(tmp_path / "labelled.jsonl", rows)


def test_a_stated_agreement_sets_the_threshold(run, tmp_path):
    ran = scripted(prefers_higher, *run([pair(sized(1, 42), "9"), pair(sized(1, 40), "9")]), *calibration(tmp_path, 80))
    assert verdicts(ran) == [("a", "programs"), ("b", "llm")]


def test_nothing_is_accepted_when_the_rate_cannot_be_shown(run, tmp_path):
    rows = [pair(sized(1, 99), "9"), pair(sized(1, 98), "9")]
    ran = scripted(prefers_higher, *run(rows), *calibration(tmp_path, 40), "--max-calls", 2)
    assert [(row["status"], row["winner"]) for row in ran.rows] == [("abstain", None), ("ok", "b")]
    assert "at least 45" in ran.err


def test_pairs_that_the_judge_was_fitted_on_do_not_calibrate_it(run, tmp_path):
    fitted = "\n".join(fingerprint(f"q{gap}") for gap in range(50, 91))
    ran = scripted(prefers_higher, *run([pair(sized(1, 99), "9")], fitted_text=fitted), *calibration(tmp_path, 80))
    assert verdicts(ran) == [("b", "llm")] and "41 calibration pairs were left out" in ran.err


def test_escalation_options_need_a_model(run):
    ran = judgec(*run([pair("1", "2")]), "--dry-run")
    assert (ran.code, ran.out) == (2, "")


def test_the_binomial_distribution_matches_its_definition():
    for trials, rate in ((30, 0.15), (400, 0.3)):
        terms = [math.comb(trials, count) * rate**count * (1 - rate) ** (trials - count) for count in range(trials + 1)]
        for wrong in (0, 3, trials // 3, trials):
            assert binomial_cdf(wrong, trials, rate) == pytest.approx(sum(terms[: wrong + 1]))


def test_a_failed_first_test_accepts_nothing():
    assert choose_threshold([(1 - rank / 1000, rank >= 10) for rank in range(500)], 0.85, 0.1).threshold == math.inf


def test_the_guarantee_holds_as_often_as_stated():
    # Confidence is uniform on 0.5..1 and calibrated, so verdicts above t are right at the rate (1 + t) / 2.
    chance = random.Random(0)
    thresholds = []
    for _ in range(300):
        sample = [(sure := chance.uniform(0.5, 1), chance.random() < sure) for _ in range(300)]
        thresholds.append(choose_threshold(sample, 0.85, 0.1).threshold)
    assert sum((1 + threshold) / 2 < 0.85 for threshold in thresholds) <= 30
    assert sum(map(math.isfinite, thresholds)) > 200
