"""Asking the parent for what a sealed worker cannot do itself: "miss and replay".

A question without an answer is recorded, and the worker throws the program's result away. The parent answers, and runs
the case again.
"""

from typing import Any, ClassVar, TypeAlias

# The kind of question, then its texts.
Question: TypeAlias = tuple[str, str, str]

ENTAILMENT, TESTS = "entailment", "tests"


class Desk:
    """What is known, and what is wanted, for the case in hand."""

    answers: ClassVar[dict[Question, Any] | None] = None
    missed: ClassVar[dict[Question, None]] = {}


def ask(kind: str, first: str, second: str) -> Any:
    """The answer, or None until there is one. The caller goes on with a stand-in, so that one pass finds every miss."""
    if Desk.answers is None:
        raise RuntimeError(f"{kind} can be asked for only inside `judge`, in a judge that judgec has loaded")
    question = (kind, str.__str__(first), str.__str__(second))
    answer = Desk.answers.get(question)
    if answer is None:
        Desk.missed[question] = None
    elif isinstance(answer, str):
        raise RuntimeError(answer)
    return answer


def is_waiting() -> bool:
    """Whether a question is unanswered, so that this pass will be thrown away."""
    return bool(Desk.missed)
