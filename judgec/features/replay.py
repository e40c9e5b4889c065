"""The parent's half of "miss and replay": answer what programs asked, and run those cases again."""

import json
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from judgec.kit.asking import ENTAILMENT, TESTS, Question
from judgec.runtime.codec import Encoded
from judgec.runtime.sandbox import DEFAULT_LIMITS, Limits, Outcome, Program, Sandbox
from judgec.spec.errors import JudgecError

NEEDS_RUN_CODE = "code is run only with --run-code"

_MOST_ROUNDS = 6
_MOST_QUESTIONS_PER_CASE = 1000
_PAIRS_PER_STEP = 32
_NO_MODEL = "the judge declares no entailment model: compile it with --entailment"
_asked = attrgetter("asked")


class ServedSandbox(Sandbox):
    """A sandbox whose programs may ask for entailment and for test runs.

    A case sees only the answers to its own questions, so its score does not depend on the rest of its batch.
    """

    def __init__(
        self, programs: Sequence[Program], *, workers: int = 1, limits: Limits = DEFAULT_LIMITS, run_code: bool = False
    ) -> None:
        super().__init__(programs, workers=workers, limits=limits)
        self._run_code, self._closings = run_code, 0
        self._model = next((program.model for program in programs if program.model), None)

    def close(self) -> None:
        self._closings += 1
        super().close()

    def _run_batch(self, batch: list[tuple[Encoded, float]], reasons: bool, timed: bool) -> list[Outcome]:
        outcomes = super()._run_batch(batch, reasons, timed)
        if not any(map(_asked, outcomes)):
            return outcomes
        known: dict[int, dict[Question, Any]] = {}
        for _ in range(_MOST_ROUNDS):
            waiting = [
                at
                for at, outcome in enumerate(outcomes)
                if outcome.asked and len(outcome.asked) + len(known.get(at, ())) <= _MOST_QUESTIONS_PER_CASE
            ]
            if not waiting:
                break
            answers = self._answers(list(dict.fromkeys(question for at in waiting for question in outcomes[at].asked)))
            again = []
            for at in waiting:
                known.setdefault(at, {}).update({question: answers[question] for question in outcomes[at].asked})
                encoded, seconds = batch[at]
                again.append((encoded | {"answers": json.dumps(list(known[at].items()))}, seconds))
            for at, outcome in zip(waiting, super()._run_batch(again, reasons, timed), strict=True):
                outcomes[at] = outcome
        return outcomes

    def _answers(self, questions: list[Question]) -> dict[Question, Any]:
        """An answer that is a text is raised in the program as an error."""
        answers: dict[Question, Any] = {}
        closings = self._closings
        pairs = [each for each in questions if each[0] == ENTAILMENT]
        steps = [pairs[at : at + _PAIRS_PER_STEP] for at in range(0, len(pairs), _PAIRS_PER_STEP)]
        for step in (*steps, *([each] for each in questions if each[0] == TESTS)):
            # A batch can take minutes, and Ctrl-C should not wait for it.
            if self._closings != closings:
                raise JudgecError("The judge was closed while it was scoring.", "Close it after the work is done.")
            answers.update(zip(step, self._answer(step), strict=True))
        return answers

    def _answer(self, step: list[Question]) -> list[Any]:
        kind, first, second = step[0]
        if kind == TESTS:
            from judgec.features.code_runner import run_tests

            return [run_tests(first, second, self._limits) if self._run_code else (None, NEEDS_RUN_CODE)]
        if not self._model:
            return [_NO_MODEL] * len(step)
        from judgec.features.entailment import entailer

        return entailer(self._model).answer([each[1:] for each in step])
