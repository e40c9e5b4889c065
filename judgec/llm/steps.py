"""Work that takes several calls, written one row at a time and run many rows at a time.

A piece of work is a generator: it yields the calls that it needs next, is sent their replies, and returns its result.
Pieces advance together, so that a server is kept busy and `files:` needs as few rounds as the longest piece.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from judgec.llm.messages import Reply, Request
from judgec.llm.model import Model
from judgec.spec.errors import WaitingForReplies

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_ENDING_SHOWN = 80


class Call(NamedTuple):
    model: Model
    request: Request


Steps: TypeAlias = Generator[list[Call], list[Reply], T]


@dataclass(frozen=True)
class Answer(Generic[T_co]):
    """What was read from a reply. `value` is None exactly when `problem` says why."""

    value: T_co | None
    text: str = ""
    problem: str = ""
    over_budget: bool = False
    unreadable: bool = False


@dataclass
class Estimate:
    """What a job would cost, short of second tries at unreadable replies."""

    rows: int = 0
    calls: int = 0
    cached: int = 0
    prompt_tokens: int = 0

    def __str__(self) -> str:
        return (
            f"{self.rows:,} rows need up to {self.calls:,} calls, with roughly {self.prompt_tokens:,} prompt tokens; "
            f"{self.cached:,} more are answered already. An unreadable reply costs one further call."
        )


def ask(model: Model, request: Request, read: Callable[[str], T | None], reminder: str) -> Steps[Answer[T]]:
    """One call, and one more with `reminder` if `read` makes nothing of the reply."""
    return reconsidering(lambda: _ask(model, request, read, reminder), lambda answer: answer.unreadable)


def reconsidering(start: Callable[[], Steps[T]], is_useless: Callable[[T], bool]) -> Steps[T]:
    """The work, done over if an earlier run's replies made it useless: the server may have been mended since."""
    piece = start()
    made: list[Call] = []
    try:
        calls = next(piece)
        while True:
            made += calls
            calls = piece.send((yield calls))
    except StopIteration as finished:
        result: T = finished.value
    if is_useless(result) and sum(call.model.reconsider(call.request) for call in made):
        return (yield from start())
    return result


def _ask(model: Model, request: Request, read: Callable[[str], T | None], reminder: str) -> Steps[Answer[T]]:
    (reply,) = yield [Call(model, request)]
    text = reply.text
    if not reply.failure and read(text) is None:
        (reply,) = yield [Call(model, request.followed_by(text, f"I could not read that. {reminder}"))]
        text = f"{text}\n{reply.text}"
    if reply.failure:
        return Answer(None, problem=reply.problem, over_budget=reply.failure == "over budget")
    if (value := read(reply.text)) is None:
        ending = reply.text if len(reply.text) <= _ENDING_SHOWN else f"...{reply.text[-_ENDING_SHOWN:]}"
        return Answer(None, problem=f"the reply was unreadable twice; it ended {ending!r}", unreadable=True)
    return Answer(value, text)


def together(pieces: Iterable[Steps[T]]) -> Steps[list[T]]:
    """Several pieces as one, whose every step holds the next calls of them all."""
    running = dict(enumerate(pieces))
    results: dict[int, T] = {}
    replies: dict[int, list[Reply]] = {}
    while True:
        wanted: dict[int, list[Call]] = {}
        for number, piece in running.items():
            try:
                wanted[number] = piece.send(replies[number]) if number in replies else next(piece)
            except StopIteration as finished:
                results[number] = finished.value
        if not wanted:
            return [results[number] for number in range(len(results))]
        running = {number: running[number] for number in wanted}
        arrived = iter((yield [call for calls in wanted.values() for call in calls]))
        replies = {number: [next(arrived) for _ in calls] for number, calls in wanted.items()}


def finish(piece: Steps[T]) -> T:
    """Make the calls. Those that a cap refuses come back as the failure "over budget"."""
    try:
        calls = next(piece)
        while True:
            calls = piece.send(_replies(calls))
    except StopIteration as finished:
        result: T = finished.value
        return result


def rehearse(piece: Steps[object]) -> tuple[list[Call], list[Call]]:
    """Run as far as the cache goes, calling nothing. Gives the calls it answered, and the next ones that it cannot."""
    answered: list[Call] = []
    try:
        calls = next(piece)
        while True:
            known = {call: reply for call in calls if (reply := call.model.known(call.request))}
            answered += known
            if missing := [call for call in calls if call not in known]:
                return answered, missing
            calls = piece.send([known[call] for call in calls])
    except StopIteration:
        return answered, []


def _replies(calls: Sequence[Call]) -> list[Reply]:
    replies: dict[Call, Reply] = {}
    waits = []
    for model in dict.fromkeys(call.model for call in calls):
        own = [call for call in calls if call.model is model]
        try:
            replies.update(zip(own, model.ask([call.request for call in own], partial=True), strict=True))
        except WaitingForReplies as waiting:
            # The other models' requests belong to this round too.
            waits.append(waiting)
    if waits:
        raise WaitingForReplies(" ".join(wait.message for wait in waits), " ".join(wait.remedy for wait in waits))
    return [replies[call] for call in calls]
