"""Scores as rewards. A policy must gain nothing by making the judge, or one criterion, abstain or fail."""

import warnings
from collections.abc import Sequence

from judgec.judging.judge import Judge
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.results import Score
from judgec.spec.rows import CaseInput


def reward(judge: Judge, score: Score, floor: float = 0.0) -> float:
    """The score, with 0 for each criterion whose programs stayed silent; `floor` if any program failed or none scored.

    The score itself is a mean over the criteria that scored, so silencing a low one would raise it.
    """
    if score.score is None or score.errors:
        return floor
    # A criterion with no program is silent for every response, and no policy can change that.
    decidable = {each.id for each in judge.manifest.criteria if any(entry.weight > 0 for entry in each.programs)}
    filled = {name: 0.0 if value is None and name in decidable else value for name, value in score.criteria.items()}
    return judge.combiner.decide(filled).score or 0.0


def score_all(judge: Judge, cases: Sequence[CaseInput | None]) -> list[Score]:
    """One score for each case; an error where there is no response."""
    scores = iter(judge.score_cases([case for case in cases if case is not None]))
    return [Score("error", None, {}, 0.0) if case is None else next(scores) for case in cases]


def check_for_training(judge: Judge, floor: float) -> None:
    if not floor <= 0:
        raise JudgecError(f"A floor of {floor} would pay a policy for silencing the judge.", "Use 0 or less.")
    if unenforced := [each.id for each in judge.manifest.criteria if not each.programs]:
        message = f"No program checks {', '.join(unenforced)} in {judge.name}, so the reward ignores that."
        warnings.warn(message, JudgecWarning, stacklevel=3)
