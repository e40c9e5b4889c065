"""An autoevals scorer, the kind that Braintrust's `Eval` takes."""

from collections.abc import Mapping
from typing import Any

from autoevals.score import Score, Scorer

from judgec.integrations.hosting import JudgeLike, as_judge, checked_mapping, details, explain, make_case, score_case
from judgec.spec.errors import JudgecError


class JudgeScorer(Scorer):  # type: ignore[misc]
    """An abstention is a skipped score (None). A failure raises, which is how a scorer reports an error there."""

    def __init__(self, judge: JudgeLike, *, mapping: Mapping[str, str] | None = None) -> None:
        self.judge, self.mapping = as_judge(judge), checked_mapping(mapping)

    def _name(self) -> str:
        return self.judge.name

    def _run_eval_sync(self, output: Any, expected: Any = None, **given: Any) -> Score:
        prompt = given.get("input")
        record = {**(given.get("metadata") or {}), **(prompt if isinstance(prompt, Mapping) else {}), **given}
        if isinstance(prompt, Mapping) and "prompt" in prompt:
            prompt = None
        result = score_case(
            self.judge, make_case(record, self.mapping, prompt=prompt, response=output, reference=expected)
        )
        reason = explain(self.judge, result)
        if result.status == "error":
            raise JudgecError(reason)
        return Score(
            name=self._name(),
            score=result.score and result.assured,
            metadata={"rationale": reason, **details(self.judge, result)},
        )
