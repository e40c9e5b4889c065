import multiprocessing
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.judges import bundle_of, judge_of, program

from judgec.judging.judge import Judge
from judgec.runtime import sandbox as sandbox_module
from judgec.runtime.sandbox import Limits, Program, Sandbox
from judgec.spec.rows import CaseInput

LENGTH = program("min(1, len(case.response) / 100)")


def run(sources, responses, **options):
    with Sandbox([Program(f"p{at}.py", source) for at, source in enumerate(sources)], **options) as sandbox:
        return sandbox.run([CaseInput("a prompt", text, vars={"list": [1], "map": {"k": [2]}}) for text in responses])


@pytest.mark.parametrize(
    ("misdeed", "message"),
    [
        ("while True: pass", "time limit"),
        ("while True:\n        try: sum(range(10**12))\n        except: pass", "time limit"),
        ("re.match(r'(a+)+$', 'a' * 60 + 'b')", "time limit"),
        ("'x' * (1 << 33)", "memory limit"),
        ("try: 'x' * (1 << 33)\n    except Exception: return 1", "memory limit"),
        ("judge(case)", "RecursionError"),
        ("1 / 0", "ZeroDivisionError at line 4"),
        ("raise BaseException('x' * 10**7)", "BaseException"),
        ("return 7", "returned 7"),
        ("return float('nan')", "returned nan"),
        ("return '1'", "returned '1'"),
        ("return 10**9999", "too large"),
    ],
)
def test_a_bad_program_costs_only_its_own_cell(misdeed, message):
    if "memory" in message and sys.platform != "linux":
        pytest.skip("memory is limited on Linux only")
    bad = program(f"if case.response == 'bad':\n    {misdeed}\nreturn 0.5", top="import re")
    before, hit, after = run([LENGTH, bad, LENGTH], ["ok", "bad", "fine"], limits=Limits(0.3))
    assert [before.scores, hit.scores, after.scores] == [[0.02, 0.5, 0.02], [0.03, None, 0.03], [0.04, 0.5, 0.04]]
    assert list(hit.errors) == [1]
    assert message in hit.errors[1]
    assert len(hit.errors[1]) < 500


def test_each_program_has_the_whole_time_limit_to_itself():
    busy = program("return float(sum(range(2 * 10**6)) > 0)")
    (outcome,) = run([busy] * 60, ["ok"], limits=Limits(0.3))
    assert outcome.scores == [1.0] * 60


@pytest.mark.parametrize(
    ("top", "message"), [("while True: pass", "while loading"), ("1 / 0", "did not load"), ("import os", "refused")]
)
def test_a_program_that_cannot_load_is_named_on_every_row(top, message):
    for outcome in run([program("1", top=top), LENGTH], ["a", "b"], limits=Limits(0.3)):
        assert outcome.scores == [None, 0.01]
        assert message in outcome.errors[0]


REMEMBERING = [
    program("SEEN.append(1)\nreturn 1 / len(SEEN)", top="SEEN = []"),
    program("SEEN[0].append(1)\nreturn 1 / len(SEEN[0])", top="SEEN = ([],)"),
    program("global n\nn += 1\nreturn 1 / n", top="n = 0"),
    program("1 / next(COUNTER)", top="COUNTER = iter(range(1, 99))"),
    program("1 / take()", top="take = [3, 2, 1].pop"),
    program("1 / count()", top="def count(seen=[]):\n    seen.append(1)\n    return len(seen)"),
    program("1 / count()", top="def count(*, seen=[]):\n    seen.append(1)\n    return len(seen)"),
    program(
        "1 / count()",
        top="def make(n):\n  def f():\n    nonlocal n\n    n += 1\n    return n\n  return f\ncount = make(0)",
    ),
    program(
        "C.terms.append('x')\nreturn 1 / len(C.terms)",
        top="from judgec.kit.constraints import ContainsAny\nC = ContainsAny([])",
    ),
]


@pytest.mark.parametrize("source", REMEMBERING, ids=range(len(REMEMBERING)))
def test_nothing_is_carried_to_the_next_case(source):
    assert [outcome.scores for outcome in run([source], ["a", "b", "c"])] == [[1]] * 3


@pytest.mark.parametrize(
    "meddling",
    [
        "case.response.counts['a'] = 9",
        "Counter.update(case.prompt.counts, ['prompt'])",
        "case.response.counts.copy().clear()",
        "case.vars['list'].append(2)",
        "case.vars['map']['k'] += (1,)",
        "case.response.json().append(1)",
        "words = case.prompt.words\nwords += ('x',)",
        "from judgec.kit import STOPWORDS\nSTOPWORDS |= {'prompt'}",
        "type(judge)",
    ],
)
def test_no_program_changes_what_another_sees(meddling):
    seen = "case.response.counts, case.prompt.counts, case.prompt.words, case.prompt.keywords, case.vars"
    witness = program(f"len(repr(({seen}, case.response.json()))) / 1000")
    meddler = program(f"{meddling}\nreturn 1", top="from collections import Counter")
    alone = [outcome.scores[0] for outcome in run([witness], ['["a"]'] * 2)]
    assert None not in alone
    assert [outcome.scores[1] for outcome in run([meddler, witness], ['["a"]'] * 2)] == alone


def test_an_error_that_a_program_hides_is_seen():
    hiding, narrow = (
        program(f"try:\n    1 / 0\nexcept {kind}:\n    return 0.5") for kind in ("Exception", "ZeroDivisionError")
    )
    (outcome,) = run([hiding, narrow], ["x"])
    assert (outcome.scores, list(outcome.caught)) == ([0.5, 0.5], [0])


def test_a_case_past_the_size_limit_is_an_error_of_its_own(monkeypatch):
    monkeypatch.setattr(sandbox_module, "MAX_CASE_CHARS", 100)
    first, large, last = run([LENGTH], ["a", "x" * 200, "abc"])
    assert (first.scores, large.scores, last.scores) == ([0.01], [None], [0.03])
    assert "the limit is 100" in large.errors[0]


def test_a_worker_killed_from_outside_is_replaced_without_blame():
    with judge_of(length=LENGTH) as judge:
        judge.score("a")
        judge.sandbox._started[0]._process.kill()
        assert judge.score("abc").score == 0.03


def test_any_number_of_killed_idle_workers_are_replaced():
    with judge_of(length=LENGTH) as judge:
        judge.sandbox._idle += [judge.sandbox._start_worker() for _ in range(3)]
        for worker in judge.sandbox._started:
            worker._process.kill()
        assert judge.score("abc").score == 0.03


def test_threads_get_main_thread_scores_and_timeouts():
    slow = program("while case.response == 'slow': pass\nreturn len(case.response) / 100")
    texts = ["slow" if size == 5 else "x" * size for size in range(40)]
    with Judge(bundle_of(slow=slow), workers=2, limits=Limits(0.2)) as judge, ThreadPoolExecutor(8) as pool:
        scores = [result.score for result in pool.map(judge.score, texts)]
    assert scores == [None if size == 5 else size / 100 for size in range(40)]


@pytest.mark.skipif(sys.platform == "win32", reason="no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_or_pickled_judge_has_workers_of_its_own():
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    with judge_of(length=LENGTH) as judge:
        judge.score("a")
        child = context.Process(target=lambda: results.put(judge.score("abc").score))
        child.start()
        child.join()
        assert (results.get(), judge.score("ab").score) == (0.03, 0.02)
        copy = pickle.loads(pickle.dumps(judge))
        assert (copy.hash, copy.score("abcd").score) == (judge.hash, 0.04)


def test_short_and_long_cases_in_one_batch_keep_their_own_cells():
    sizes = [*range(1, 40), 50_000, 3, 30_000, 30_001, 7]
    odd_fails = program("1 / (1 - len(case.response) % 2)")
    outcomes = run([program("1 / len(case.response)"), odd_fails], ["x" * size for size in sizes])
    assert [each.scores for each in outcomes] == [[1 / size, None if size % 2 else 1] for size in sizes]
    assert [list(each.errors) for each in outcomes] == [[1] * (size % 2) for size in sizes]
