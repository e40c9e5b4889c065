"""A DSPy metric, for `Evaluate` and the optimizers."""

from collections.abc import Mapping
from typing import Any

import dspy

from judgec.integrations.hosting import JudgeLike, as_judge, checked_mapping, explain, make_case
from judgec.integrations.rewards import reward, score_all
from judgec.spec.errors import JudgecError

_NOT_ANSWERS = ("reasoning", "rationale", "trajectory")


class JudgeMetric:
    """DSPy optimises its metric and cannot skip a row, so what abstains or fails counts as 0, as in a reward.

    `mapping` may name fields of the example; the "response" is a field of the prediction.
    """

    def __init__(
        self,
        judge: JudgeLike,
        *,
        threshold: float | None = None,
        allow_unchecked: bool = False,
        mapping: Mapping[str, str] | None = None,
    ) -> None:
        self.judge, self.allow_unchecked = as_judge(judge), allow_unchecked
        self.threshold = self.judge.combiner.assertion_mark if threshold is None else threshold
        self.mapping = checked_mapping(mapping)
        self._response_field = self.mapping.pop("response", None)
        self.__name__ = self.judge.name

    def __call__(
        self, gold: Any, pred: Any, trace: Any = None, pred_name: str | None = None, pred_trace: Any = None
    ) -> Any:
        """A float; pass or fail while bootstrapping; and a score with feedback when GEPA asks about a predictor."""
        field = self._response_field or _only([key for key in pred.toDict() if key not in _NOT_ANSWERS], "response")
        record = gold.toDict()
        prompt = None
        if "prompt" not in self.mapping and "prompt" not in record:
            inputs = [key for key in gold.inputs().toDict() if key not in ("context", *self.mapping.values())]
            prompt = record[_only(inputs, "prompt")]
        case = make_case(record, self.mapping, prompt=prompt, response=pred[field], reference=record.get(field))
        (result,) = score_all(self.judge, [case], reasons=True)
        value = reward(self.judge, result)
        if pred_name is not None:
            return dspy.Prediction(score=value, feedback=explain(self.judge, result))
        if trace is not None:
            # Bootstrapping takes any number but 0 for a success.
            return value >= self.threshold and result.passes(self.threshold, allow_unchecked=self.allow_unchecked)
        return value


def _only(fields: list[str], role: str) -> str:
    if len(fields) != 1:
        raise JudgecError(f"Which of {fields} is the {role}?", f'Say so with mapping={{"{role}": FIELD}}.')
    return fields[0]
