"""The parent's half of "miss and replay": answer what programs asked, and run those cases again."""

import json
from collections.abc import Sequence
from typing import Any

from judgec.kit.asking import ENTAILMENT, TESTS, Question
from judgec.runtime.codec import Encoded
from judgec.runtime.sandbox import DEFAULT_LIMITS, Limits, Outcome, Program, Sandbox

NEEDS_RUN_CODE = "code is run only with --run-code"

_MOST_ROUNDS = 6
_MOST_QUESTIONS_PER_CASE = 1000
_NO_MODEL = "the judge declares no entailment model: compile it with --entailment"


class ServedSandbox(Sandbox):
    """A sandbox whose programs may ask for entailment and for test runs.

    A case sees only the answers to its own questions, so its score does not depend on the rest of its batch.
    """

    def __init__(
        self, programs: Sequence[Program], *, workers: int = 1, limits: Limits = DEFAULT_LIMITS, run_code: bool = False
    ) -> None:
        super().__init__(programs, workers=workers, limits=limits)
        self._run_code = run_code
        self._model = next((program.model for program in programs if program.model), None)

    def _run_batch(self, batch: list[tuple[Encoded, float]], reasons: bool, timed: bool) -> list[Outcome]:
        outcomes = super()._run_batch(batch, reasons, timed)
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
        answers: dict[Question, Any] = dict.fromkeys(questions, _NO_MODEL)
        if self._model and (pairs := [each for each in questions if each[0] == ENTAILMENT]):
            from judgec.features.entailment import entailer

            answers.update(zip(pairs, entailer(self._model).answer([each[1:] for each in pairs]), strict=True))
        for question in questions:
            if question[0] == TESTS and not self._run_code:
                answers[question] = (None, NEEDS_RUN_CODE)
            elif question[0] == TESTS:
                from judgec.features.code_runner import run_tests

                answers[question] = run_tests(*question[1:], self._limits)
        return answers
