"""An Inspect AI scorer, found by its entry point as `judgec/judgec_scorer`."""

from typing import Any

from anyio import to_thread
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState

from judgec.integrations.hosting import JudgeLike, as_judge, checked_mapping, details, explain, make_case, score_case


@scorer(metrics=[mean(), stderr()])  # type: ignore[untyped-decorator]
def judgec_scorer(judge: JudgeLike, mapping: dict[str, str] | None = None) -> Scorer:
    """Scores the output from 0 to 1. The target is the reference; `context` and `vars` come from the metadata.

    A sample that the judge abstains or fails on is left unscored, so it stays out of the mean. Where only
    some criteria cannot be told, those count as 0. The verdict is in the metadata.
    """
    loaded, roles = as_judge(judge), checked_mapping(mapping)

    async def score(state: TaskState, target: Target) -> Score:
        prompt: Any = state.input
        if not isinstance(prompt, str):
            prompt = [{"role": message.role, "content": message.text} for message in prompt]
        response = state.output.completion if state.output.choices else None
        case = make_case(
            state.metadata,
            roles,
            prompt=prompt,
            response=response,
            reference=list(target) or None,
            messages=state.messages,
        )
        result = await to_thread.run_sync(score_case, loaded, case)
        notes = {"explanation": explain(loaded, result), "metadata": details(loaded, result)}
        if result.score is None:
            return Score.unscored(reason="grader_failed" if result.status == "error" else "abstained", **notes)
        return Score(value=result.assured, **notes)

    return score
