"""Reward functions for verl, configured by `reward_kwargs`. They do not import verl."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakSet

from judgec.integrations.hosting import as_judge, checked_mapping, make_case
from judgec.integrations.rewards import check_columns, check_for_training, reward, score_all
from judgec.judging.inputs import readers
from judgec.judging.judge import Judge
from judgec.spec.errors import JudgecError

# Without one of these in `extra_info`, the ground truth is a checklist's rubric.
_RUBRIC_KEYS = {"rubric", "rubrics", "checklist"}
# The judges that have seen their first batch.
_begun: WeakSet[Judge] = WeakSet()


def compute_score(
    data_source: Any, solution_str: str, ground_truth: Any = None, extra_info: Any = None, **settings: Any
) -> dict[str, float]:
    """The reward of one response. The settings are those of `compute_scores`."""
    return compute_scores([data_source], [solution_str], [ground_truth], [extra_info], **settings)[0]


def compute_scores(
    data_sources: Sequence[Any],
    solution_strs: Sequence[str],
    ground_truths: Sequence[Any],
    extra_infos: Sequence[Any],
    *,
    judge: Judge | str | None = None,
    floor: float = 0.0,
    mapping: Mapping[str, str] | None = None,
    run_code: bool = False,
    **_: Any,
) -> list[dict[str, float]]:
    """The rewards of a batch. verl passes no prompt, so it travels in `extra_info`, as "prompt" or "question"."""
    if judge is None:
        raise JudgecError("The reward names no judge.", "Set reward.custom_reward_function.reward_kwargs.judge.")
    loaded, roles = _loaded(judge, float(floor), run_code is True), checked_mapping(mapping)
    # For code, verl's ground truth is the tests, unless `extra_info` has them.
    truth_is_tests = loaded.run_code and not readers(loaded.bundle, "reference")
    cases = [
        make_case(
            extra,
            roles,
            prompt=_prompt(extra or {}),
            response=solution,
            reference=None if loaded.manifest.per_row else truth,
            rubric=truth if loaded.manifest.per_row and not (extra or {}).keys() & _RUBRIC_KEYS else None,
            tests=truth if truth_is_tests and not (extra or {}).get("tests") else None,
        )
        for solution, truth, extra in zip(solution_strs, ground_truths, extra_infos, strict=True)
    ]
    scores = score_all(loaded, cases)
    if scores and loaded not in _begun:
        check_columns(loaded, cases, scores, [*(extra_infos[0] or ()), *roles])
        _begun.add(loaded)
    # verl gathers every key into a column, so each row has the same ones.
    return [
        {
            "score": reward(loaded, score, float(floor)),
            "judge_abstained": float(score.status == "abstain"),
            "judge_failed": float(score.status == "error"),
        }
        for score in scores
    ]


def _prompt(extra: Mapping[str, Any]) -> Any:
    return extra.get("prompt", extra.get("question"))


@lru_cache(maxsize=16)
def _loaded(judge: Judge | str, floor: float, run_code: bool) -> Judge:
    loaded = as_judge(judge, run_code=run_code)
    check_for_training(loaded, floor)
    return loaded
