import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.host_judges import make_judge

from judgec.integrations.rewards import reward
from judgec.integrations.trl import JudgeReward
from judgec.integrations.verl import compute_score, compute_scores
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry

REPLIES = ["one", "two words", "darn", "skip", "crash"]
REWARDS = [1.0, 0.75, 0.0, -1.0, -1.0]


def test_silencing_a_criterion_raises_the_score_but_not_the_reward(judge):
    honest, evasive = "a long rambling reply", "a long rambling dodge"
    assert judge.score(evasive).score > judge.score(honest).score
    rewards = JudgeReward(judge)(prompts=["P"] * 2, completions=[honest, evasive])
    assert rewards[1] < rewards[0] == judge.score(honest).score


CRITERIA = st.tuples(st.sampled_from(["plain", "rule", "penalty"]), st.floats(0.1, 5), st.none() | st.floats(0, 1))


@given(st.lists(CRITERIA, min_size=1, max_size=4), st.data())
def test_no_silence_ever_pays(drawn, data):
    criteria = tuple(
        Criterion(
            f"c{at}",
            "",
            "exact",
            (ProgramEntry(f"programs/c{at}.py"),),
            weight,
            rule=role == "rule",
            penalty=role == "penalty",
        )
        for at, (role, weight, _) in enumerate(drawn)
    )
    judge = Judge(Bundle(Manifest("any", criteria), {each.programs[0].file: "" for each in criteria}))
    scores = {f"c{at}": score for at, (*_, score) in enumerate(drawn)}
    silenced = scores | dict.fromkeys(data.draw(st.sets(st.sampled_from(list(scores)), min_size=1)))
    assert reward(judge, judge.combiner.decide(silenced)) <= reward(judge, judge.combiner.decide(scores))


def test_trl_calls(judge, whole_case):
    logged = {}
    chats = [[{"role": "assistant", "content": reply}] for reply in REPLIES]
    prompts = [[{"role": "user", "content": "P"}]] * 5
    function = JudgeReward(judge, floor=-1)
    assert function(prompts=prompts, completions=chats, trainer_state=None, log_metric=logged.__setitem__) == REWARDS
    assert (function.__name__, logged["tiny/abstain"], logged["tiny/error"]) == ("tiny", 0.2, 0.2)
    whole = JudgeReward(whole_case, mapping={"reference": "solution"})
    assert whole(prompts=prompts[:1], completions=["R"], solution=["E"], context=[["C"]], vars=[{"v": "V"}]) == [1]


def test_verl_calls(folder, whole_case):
    batch = compute_scores(["d"] * 5, REPLIES, [None] * 5, [None] * 5, judge=folder, floor=-1)
    assert [row["score"] for row in batch] == REWARDS
    assert (batch[3]["judge_abstained"], batch[4]["judge_failed"]) == (1, 1)
    extra = {"question": "P", "context": "C", "vars": {"v": "V"}}
    one = compute_score(data_source="d", solution_str="R", ground_truth="E", extra_info=extra, judge=whole_case)
    assert one["score"] == 1


def test_threads_forks_and_pickles_agree(judge):
    function = JudgeReward(judge, floor=-1)

    def call(_=None):
        return function(["P"] * 5, REPLIES)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(call, range(32))) == [REWARDS] * 32
    assert pickle.loads(pickle.dumps(function))(["P"] * 5, REPLIES) == REWARDS
    fork = multiprocessing.get_context("fork")
    answers = fork.Queue()
    child = fork.Process(target=lambda: answers.put(call()))
    child.start()
    assert call() == answers.get(timeout=60) == REWARDS
    child.join()


def test_setups_that_would_mislead_training(judge, tmp_path):
    with pytest.raises(JudgecError, match="would pay a policy"):
        JudgeReward(judge, floor=0.5)
    with pytest.raises(JudgecError, match="no field 'solution'"):
        JudgeReward(judge, mapping={"reference": "solution"})(["P"], ["R"])
    with pytest.warns(JudgecWarning, match="No program checks true"):
        assert JudgeReward(make_judge(tmp_path / "judge", llm_rule=True))(["P"], ["one"]) == [1]


@pytest.mark.parametrize("blank", ["\u200b", "<|im_end|>", "<think>a</think><answer> </answer>"])
def test_what_a_reader_sees_as_empty_earns_nothing(judge, blank):
    assert JudgeReward(judge)(["P"] * 2, [blank, "one"]) == [0, 1]


def test_reasoning_that_a_chat_prompt_opens_must_be_closed(judge):
    prompt = [{"role": "user", "content": "P"}, {"role": "assistant", "content": "<think>\n"}]
    replies = [[{"role": "assistant", "content": text}] for text in ("one", "well</think>one")]
    assert JudgeReward(judge)([prompt] * 2, replies) == [0, 1]
