"""A reward function for TRL's GRPO, RLOO and online DPO trainers. It does not import TRL."""

from collections.abc import Mapping, Sequence
from typing import Any

from judgec.integrations.hosting import JudgeLike, as_judge, checked_mapping, make_case
from judgec.integrations.rewards import check_columns, check_for_training, continuing, reward, score_all


class JudgeReward:
    """Rewards from 0 to 1, never None. The columns `reference`, `context`, `tests` and `vars` reach the judge."""

    _has_begun = False

    def __init__(
        self, judge: JudgeLike, *, floor: float = 0.0, mapping: Mapping[str, str] | None = None, run_code: bool = False
    ) -> None:
        self.judge = as_judge(judge, run_code=run_code)
        self.floor, self.mapping = float(floor), checked_mapping(mapping)
        check_for_training(self.judge, self.floor)
        # TRL logs the reward under this name.
        self.__name__ = self.judge.name

    def __call__(self, prompts: Sequence[Any], completions: Sequence[Any], **given: Any) -> list[float]:
        columns = {
            name: value for name, value in given.items() if isinstance(value, list) and len(value) == len(prompts)
        }
        cases = [
            make_case(
                {name: column[at] for name, column in columns.items()},
                self.mapping,
                prompt=prompt,
                response=continuing(prompt, reply),
            )
            for at, (prompt, reply) in enumerate(zip(prompts, completions, strict=True))
        ]
        scores = score_all(self.judge, cases)
        if scores and not self._has_begun:
            check_columns(self.judge, cases, scores, [*columns, *self.mapping])
            self._has_begun = True
        if scores and (log_metric := given.get("log_metric")):
            for status in ("abstain", "error"):
                log_metric(f"{self.__name__}/{status}", sum(each.status == status for each in scores) / len(scores))
            log_metric(f"{self.__name__}/coverage", sum(each.coverage for each in scores) / len(scores))
        return [reward(self.judge, score, self.floor) for score in scores]
