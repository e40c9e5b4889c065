"""The five laws of docs/design.md."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.judges import bundle_of, program, write_rows

import judgec
from judgec.judging.judge import Judge
from judgec.spec.rows import CaseInput, Row

WORDS = ["skip", "crash", "veto", "the", "cat", "sat.", "Why?", "3", "好", "\n"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30)
GUARDS = "if 'skip' in case.response:\n    return None\nif 'crash' in case.response:\n    raise ValueError('no')\n"
BUNDLE = bundle_of(
    first_of_a_set=program(GUARDS + "return min(1, len(next(iter(case.response.vocabulary), '')) / 9)"),
    remembering=(
        program(GUARDS + "SEEN.append(1)\nreturn 1 / (len(SEEN) + len(case.response))", top="SEEN = []"),
        {"weight": 3.0},
    ),
    rule=(
        program("None if 'skip' in case.response else float('veto' not in case.response)"),
        {"kind": "exact", "rule": True},
    ),
)


@pytest.fixture(scope="module")
def judge():
    with Judge(BUNDLE) as made:
        yield made


@pytest.fixture(scope="module")
def wide_judge():
    with Judge(BUNDLE, workers=3) as made:
        yield made


@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=8), st.randoms())
def test_1_a_score_depends_on_the_case_alone(judge, wide_judge, texts, random):
    alone = {case: judge.score(case[1], prompt=case[0]) for case in texts}
    random.shuffle(texts)
    expected = [alone[case] for case in texts]
    assert wide_judge.score_cases([CaseInput(*case) for case in texts]) == expected
    rows = [Row(at, "single", prompt, (response,)) for at, (prompt, response) in enumerate(texts)]
    assert [result for _, result in wide_judge.run(rows)] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda case: wide_judge.score(case[1], prompt=case[0]), texts)) == expected


def test_1_nor_on_the_hash_seed_or_the_number_of_workers(tmp_path, judge):
    judge.save(tmp_path / "judge")
    write_rows(tmp_path / "rows.jsonl", [{"response": f"a bb ccc dddd {'e' * (n % 9)} {n}"} for n in range(400)])
    command = [sys.executable, "-m", "judgec", "run", "judge", "rows.jsonl", "--workers"]
    outputs = {
        subprocess.check_output([*command, seed], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "123"
    }
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) == 400


@given(TEXTS, TEXTS, TEXTS)
def test_2_one_score_decides_pairs_and_groups(judge, a, b, c):
    scores = [judge.score(text).score for text in (a, b, c)]
    pair, swapped = judge.compare(a, b), judge.compare(b, a)
    assert judge.rank([a, b, c]).scores == scores
    if None not in scores:
        assert pair.winner == ("a" if scores[0] > scores[1] else "b" if scores[0] < scores[1] else "tie")
        assert swapped.winner == {"a": "b", "b": "a", "tie": "tie"}[pair.winner]
        assert pair.p_a + swapped.p_a == pytest.approx(1, abs=1e-12)
        assert (pair.p_a > judge.compare(a, c).p_a) == (scores[1] < scores[2])


@given(TEXTS, TEXTS)
def test_3_equal_scores_tie_and_a_missing_side_spoils_the_pair(judge, a, b):
    statuses = {judge.score(a).status, judge.score(b).status}
    pair = judge.compare(a, b)
    assert pair.status == ("error" if "error" in statuses else "abstain" if "abstain" in statuses else "ok")
    assert (pair.winner is None) == (pair.p_a is None) == (pair.status != "ok")
    if judge.score(a).status == "ok":
        assert (judge.compare(a, a).winner, judge.compare(a, a).p_a) == ("tie", 0.5)


@given(TEXTS)
def test_4_score_abstention_and_error_stay_apart(judge, text):
    result = judge.score(text)
    expected = "abstain" if "skip" in text else "ok" if "veto" in text else "error" if "crash" in text else "ok"
    assert result.status == expected
    assert (result.score is None) == (expected != "ok")
    assert result.passes(threshold=0) == (expected == "ok" and "veto" not in text)


@settings(max_examples=5)
@given(st.integers(1, 500), TEXTS)
def test_5_no_judge_code_runs_here_and_nothing_connects(limit, text):
    def refuse(*arguments):
        raise AssertionError("a socket was opened")

    ran = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket.socket, "__init__", refuse)
        sys.setprofile(lambda frame, event, argument: ran.append(frame.f_code.co_filename))
        try:
            with judgec.compile(f"Under {limit} words.") as compiled:
                result = compiled.score(text)
        finally:
            sys.setprofile(None)
    assert result.status == "ok"
    assert any("sandbox" in file for file in ran)
    assert not [file for file in ran if file.startswith("programs/")]
