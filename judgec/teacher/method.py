"""What the ways of judging with a model have in common, and running one over many rows."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Protocol, TypeVar

from judgec.llm import Model
from judgec.llm.batch_files import BatchFilesModel
from judgec.llm.messages import estimate_tokens
from judgec.llm.steps import Call, Estimate, Steps, finish, rehearse, together
from judgec.spec.results import Comparison, Ranking, Result, failed_result, result_row
from judgec.spec.rows import Row
from judgec.teacher.prompts import joined, texts

T = TypeVar("T")
R = TypeVar("R")

Chat = list[dict[str, str]]

CHAT_FORMAT = 1

_ROWS_PER_FILE_ROUND = 50_000
_ROWS_PER_LANE = 32
_INSTRUCTION_TOKENS = 300


@dataclass
class Judged:
    row: Row
    result: Result
    # Further columns of the result row, such as who decided it.
    notes: dict[str, Any] = field(default_factory=dict)
    # Conversations that teach a small judge to reason as this verdict did.
    lessons: list[Chat] = field(default_factory=list)
    over_budget: bool = False

    def to_row(self, stamp: dict[str, Any]) -> dict[str, Any]:
        return result_row(self.row.id, self.result, {**self.notes, **stamp})

    def reasoning_chats(self) -> list[dict[str, Any]]:
        return [self._export(lesson) for lesson in self.lessons]

    def best_chats(self) -> list[dict[str, Any]]:
        """The prompt with its best response, if one is best."""
        best = None
        if isinstance(self.result, Comparison) and self.result.winner in ("a", "b"):
            best = self.row.responses[self.result.winner == "b"]
        elif isinstance(self.result, Ranking) and self.result.order and None not in self.result.scores:
            top = self.result.scores[self.result.order[0]]
            leaders = {text for text, score in zip(self.row.responses, self.result.scores, strict=True) if score == top}
            best = leaders.pop() if len(leaders) == 1 else None
        if best is None:
            return []
        task = joined(self.row.context, self.row.prompt)
        return [self._export([{"role": "user", "content": task}, {"role": "assistant", "content": best}])]

    def _export(self, chat: Chat) -> dict[str, Any]:
        return {"id": self.row.id, "messages": chat, "format": CHAT_FORMAT}


class Method(Protocol):
    @property
    def model(self) -> Model: ...

    def judge(self, row: Row) -> Steps[Judged]: ...

    def calls(self, row: Row) -> int:
        """The most calls that the row needs when every reply is readable."""


def failed(row: Row, problem: str, *, over_budget: bool = False) -> Judged:
    return Judged(row, failed_result(row, problem), over_budget=over_budget)


def judge_rows(method: Method, rows: Iterable[Row]) -> Iterator[Judged]:
    """A result for every row, in order. Rows that a cap left unasked are errors marked `over_budget`."""
    return in_waves(method.model, rows, method.judge, method.calls)


def in_waves(model: Model, items: Iterable[T], work: Callable[[T], Steps[R]], calls: Callable[[T], int]) -> Iterator[R]:
    """Work on as many items at once as the cap has room to finish, so that it is not spent on half-done ones."""
    if isinstance(model, BatchFilesModel):
        size = _ROWS_PER_FILE_ROUND
    else:
        size = model.settings.concurrency * (_ROWS_PER_LANE if model.budget.max_tokens is None else 1)
    source = iter(items)
    waiting: deque[T] = deque()
    while True:
        waiting.extend(islice(source, size - len(waiting)))
        if not waiting:
            return
        cap = model.budget.max_calls
        room = float("inf") if cap is None else cap - model.usage.calls
        wave = [waiting.popleft()]
        room -= calls(wave[0])
        while waiting and (room := room - calls(waiting[0])) >= 0:
            wave.append(waiting.popleft())
        yield from finish(together(map(work, wave)))


def estimate(jobs: Iterable[tuple[Row, Steps[Any], int]]) -> Estimate:
    """The cost of each (row, its work, its most calls), less what is cached and what rows share. Nothing is called."""
    total = Estimate()
    cached: set[int] = set()
    planned: set[int] = set()
    for row, work, most_calls in jobs:
        answered, missing = rehearse(work)
        total.rows += 1
        cached.update(map(hash, answered))
        if missing:
            new = [call for call in dict.fromkeys(missing) if hash(call) not in planned]
            planned.update(map(hash, new))
            later = max(0, most_calls - len(answered) - len(missing))
            total.calls += len(new) + later
            total.prompt_tokens += _size(new) + later * typical_size(row)
    total.cached = len(cached)
    return total


def _size(calls: Iterable[Call]) -> int:
    return sum(call.request.estimated_tokens() for call in calls)


def typical_size(row: Row) -> int:
    return _INSTRUCTION_TOKENS + sum(map(estimate_tokens, (row.prompt, row.context, row.reference, *texts(row)[:2])))
