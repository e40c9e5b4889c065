"""Each adapter inside the real host."""

import asyncio
import json

import pytest
from support.host_judges import make_judge

from judgec.integrations.promptfoo import get_assert
from judgec.integrations.pytest import assert_passes
from judgec.spec.errors import JudgecError

REPLIES = ["one", "two words", "skip", "crash"]


def inspect_log(samples, scorer):
    import inspect_ai
    from inspect_ai.model import ModelOutput
    from inspect_ai.solver import solver

    @solver
    def replay():
        async def solve(state, generate):
            state.output = ModelOutput.from_content("mockllm/model", state.metadata["reply"])
            return state

        return solve

    task = inspect_ai.Task(dataset=samples, solver=replay(), scorer=scorer)
    return inspect_ai.eval(task, model="mockllm/model", display="none")[0]


def test_inspect_finds_the_scorer_and_leaves_non_scores_out(folder, whole_case):
    pytest.importorskip("inspect_ai")
    from inspect_ai.dataset import Sample
    from inspect_ai.util import registry_create

    samples = [Sample("P", metadata={"reply": reply}) for reply in REPLIES]
    log = inspect_log(samples, registry_create("scorer", "judgec/judgec_scorer", judge=folder))
    (result,) = log.results.scores
    assert (result.metrics["mean"].value, result.scored_samples, result.unscored_samples) == (0.875, 2, 2)
    assert [sample.scores["judgec_scorer"].reason for sample in log.samples] == [
        None,
        None,
        "abstained",
        "grader_failed",
    ]

    sample = Sample("P", target="E", metadata={"reply": "R", "context": "C", "vars": {"v": "V"}})
    log = inspect_log([sample], registry_create("scorer", "judgec/judgec_scorer", judge=whole_case))
    assert log.samples[0].scores["judgec_scorer"].value == 1


def test_deepeval_rebuilds_the_metric_with_its_settings(judge, whole_case):
    deepeval = pytest.importorskip("deepeval")
    from deepeval.test_case import LLMTestCase

    from judgec.integrations.deepeval import JudgeMetric

    cases = [LLMTestCase(input="P", actual_output=reply) for reply in REPLIES]
    results = deepeval.evaluate(cases, [JudgeMetric(judge, threshold=0.8)]).test_results
    metrics = [next(each.metrics_data[0] for each in results if each.actual_output == reply) for reply in REPLIES]
    assert [(each.score, each.success, bool(each.error)) for each in metrics] == [
        (1.0, True, False),
        (0.75, False, False),
        (None, False, False),
        (None, False, True),
    ]
    assert "2 words" in metrics[1].reason

    whole = JudgeMetric(whole_case)
    case = LLMTestCase(input="P", actual_output="R", expected_output="E", retrieval_context=["C"])
    setattr(case, "metadata" if hasattr(case, "metadata") else "additional_metadata", {"vars": {"v": "V"}})
    assert whole.measure(case) == 1
    assert whole.evaluation_model != metrics[0].evaluation_model, "a cache would mix the two judges up"


def test_autoevals(judge, whole_case):
    pytest.importorskip("autoevals")
    from judgec.integrations.autoevals import JudgeScorer

    scorer = JudgeScorer(judge)
    assert [scorer(output=reply, input="P").score for reply in REPLIES[:3]] == [1.0, 0.75, None]
    assert asyncio.run(scorer.eval_async(output="one")).name == "tiny"
    with pytest.raises(JudgecError, match="ZeroDivisionError"):
        scorer(output="crash")
    whole = JudgeScorer(whole_case, mapping={"vars.v": "topic"})
    assert whole(output="R", expected="E", input="P", context=["C"], metadata={"topic": "V"}).score == 1


def test_dspy_evaluates_bootstraps_and_gives_feedback(judge, whole_case):
    dspy = pytest.importorskip("dspy")
    from judgec.integrations.dspy import JudgeMetric

    class Echo(dspy.Module):
        def forward(self, question):
            return dspy.Prediction(reasoning="Let me think at length.", answer=question)

    metric = JudgeMetric(judge, threshold=0.8)
    examples = [dspy.Example(question=reply).with_inputs("question") for reply in REPLIES]
    assert dspy.Evaluate(devset=examples, metric=metric, num_threads=2)(Echo()).score == 43.75
    assert [metric(each, Echo()(**each.inputs()), trace=[]) for each in examples] == [True, False, False, False]
    assert "2 words" in metric(examples[1], Echo()(question="two words"), [], "predict", []).feedback
    dspy.GEPA(metric=metric, max_metric_calls=1, reflection_lm=dspy.utils.DummyLM([]))

    gold = dspy.Example(question="P", context=["C"], answer="E", vars={"v": "V"}).with_inputs("question", "context")
    assert JudgeMetric(whole_case)(gold, dspy.Prediction(answer="R")) == 1


def test_promptfoo_always_gets_an_explicit_verdict(folder, whole_case):
    verdicts = [get_assert(reply, {"config": {"judge": folder, "threshold": 0}}) for reply in [*REPLIES, "darn", None]]
    assert [each["pass"] for each in verdicts] == [True, True, False, False, False, False]
    assert json.loads(json.dumps(verdicts[1]))["named_scores"] == {"short": 0.5, "kind": 1, "clean": 1}
    context = {
        "config": {"judge": whole_case},
        "prompt": '[{"role": "user", "content": "P"}]',
        "vars": {"reference": "E", "context": "C", "v": "V"},
    }
    assert get_assert("R", context)["score"] == 1


@pytest.mark.parametrize(
    "output",
    [
        "Thinking: darn it\n\none",
        "Thinking: darn\n\nit\nSignature: c2ln\n\none",
        "Redacted Thinking: darn\n\nThinking: darn\nSignature: c2ln\n\none",
    ],
)
def test_promptfoos_reasoning_is_not_judged(folder, output):
    assert get_assert(output, {"config": {"judge": folder}})["score"] == 1


def test_promptfoos_reasoning_with_no_plain_end_is_refused(folder):
    output, context = "Thinking: darn\n\nit\n\none", {"config": {"judge": folder}}
    with pytest.raises(JudgecError, match="showThinking"):
        get_assert(output, context)
    assert get_assert(output, context | {"provider": {"config": {"showThinking": False}}})["score"] == 0


def test_promptfoos_own_threshold_and_inversion_are_honoured(folder, tmp_path):
    def asserted(output, config, **fields):
        nested = {"type": "assert-set", "assert": [{"type": "python", "config": config, **fields}]}
        return get_assert(output, {"config": config, "test": {"assert": [{"type": "contains"}, nested]}})["pass"]

    (tmp_path / "low.py").write_text("def judge(case):\n    return 0.3\n")
    low = {"judge": str(tmp_path / "low.py")}
    assert (asserted("x", low), asserted("x", low, threshold=0.2)) == (False, True)
    assert asserted("darn", {"judge": folder}, type="not-python") is False
    for output in ("skip", "crash"):
        with pytest.raises(JudgecError):
            asserted(output, {"judge": folder}, type="not-python")


def test_a_failed_assertion_shows_the_reasons(judge, tmp_path):
    assert assert_passes(judge, "one").score == 1
    with pytest.raises(AssertionError, match=r"(?s)0\.750, below 0\.8.*0\.50  Is short\. \(2 words\).*'two words'"):
        assert_passes(judge, "two words", threshold=0.8)
    with pytest.raises(AssertionError, match="Rule broken: Never swears"):
        assert_passes(judge, "darn", threshold=0)
    with pytest.raises(AssertionError, match="abstained"):
        assert_passes(judge, "skip", threshold=0)
    with pytest.raises(JudgecError, match="ZeroDivisionError"):
        assert_passes(judge, "crash")
    with_llm_rule = make_judge(tmp_path / "judge", llm_rule=True)
    with pytest.raises(AssertionError, match="Rule not checked: Never lies"):
        assert_passes(with_llm_rule, "one")
    assert assert_passes(with_llm_rule, "one", allow_unchecked=True).score == 1
