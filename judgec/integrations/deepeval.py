"""A DeepEval metric."""

import asyncio
from collections.abc import Mapping
from typing import Any

from deepeval.metrics import BaseMetric

from judgec.integrations.hosting import (
    JudgeLike,
    as_judge,
    asserted,
    checked_mapping,
    make_case,
    score_case,
    scored_criteria,
)


class JudgeMetric(BaseMetric):  # type: ignore[misc]
    """Succeeds at or above `threshold`, with no rule broken or unchecked. An abstention or an error never succeeds."""

    def __init__(
        self,
        judge: JudgeLike,
        threshold: float | None = None,
        allow_unchecked: bool = False,
        mapping: Mapping[str, str] | None = None,
        allow_unscored: bool = False,
    ) -> None:
        # DeepEval rebuilds the metric for each case from the attributes named like these parameters.
        self.judge = as_judge(judge)
        self.threshold = self.judge.combiner.assertion_mark if threshold is None else threshold
        self.allow_unchecked, self.allow_unscored = allow_unchecked, allow_unscored
        self.mapping = checked_mapping(mapping)
        # Its cache sees this field and none of ours, so everything that changes the verdict goes here.
        settings = (
            " allow_unchecked" * allow_unchecked
            + " allow_unscored" * allow_unscored
            + (f" {sorted(self.mapping.items())}" if mapping else "")
        )
        self.evaluation_model = f"judgec {self.judge.hash[:16]} kit {self.judge.stamp['kit']}{settings}"
        self.include_reason = True
        self.success = False

    def measure(self, test_case: Any, *_: Any, **__: Any) -> float | None:
        case = make_case(
            test_case.metadata if hasattr(test_case, "metadata") else test_case.additional_metadata,
            self.mapping,
            prompt=test_case.input,
            response=test_case.actual_output,
            reference=test_case.expected_output,
            context=test_case.retrieval_context or test_case.context,
            tool_calls=test_case.tools_called,
            expected_calls=test_case.expected_tools,
        )
        result = score_case(self.judge, case)
        self.score, self.score_breakdown = result.score, scored_criteria(result)
        self.success, self.reason = asserted(
            self.judge, result, self.threshold, allow_unchecked=self.allow_unchecked, allow_unscored=self.allow_unscored
        )
        self.error = "; ".join(result.errors) if result.status == "error" else None
        return result.score

    async def a_measure(self, test_case: Any, *_: Any, **__: Any) -> float | None:
        return await asyncio.to_thread(self.measure, test_case)

    def is_successful(self) -> bool:
        return self.success

    @property
    def __name__(self) -> str:
        return self.judge.name
