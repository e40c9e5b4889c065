"""A conversation's messages and tool calls, as programs see them."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from judgec.kit.frozen import freeze
from judgec.kit.text import Text

_SHOWN_CHARS = 100


class ToolCall(NamedTuple):
    """`arguments` is read-only; if they were no JSON object it is empty, and `malformed` holds their text. `result`
    is None if the row has none. `number` counts the calls from 1, and `step` is its message's place in `case.turns`,
    which parallel calls share."""

    name: str
    arguments: Mapping[str, Any]
    result: Text | None
    failed: bool
    malformed: str
    turn: int
    number: int
    step: int

    def fault(self, what: str) -> str:
        """A reason that names this call and its turn, by which reports mark it."""
        return f"turn {self.turn}, call {self.number} ({self.name[:_SHOWN_CHARS]}): {what}"


class Turn(NamedTuple):
    """One message of the "system", "user" or "assistant", with the calls that follow its text. A user's message and
    all that answers it share a `number`, from 1. Start a reason with "turn N: " to name it."""

    role: str
    text: Text
    tool_calls: tuple[ToolCall, ...]
    number: int


def turns_of(messages: Sequence[tuple[int, Mapping[str, Any]]]) -> Iterator[Turn]:
    count = 0
    for step, (number, message) in enumerate(messages):
        calls = []
        for call in message.get("tool_calls", ()):
            count += 1
            given, result = call["arguments"], None if call["result"] is None else Text(call["result"])
            arguments, malformed = (MappingProxyType({}), given) if isinstance(given, str) else (freeze(given), "")
            calls.append(ToolCall(call["name"], arguments, result, call["failed"], malformed, number, count, step))
        yield Turn(message["role"], Text(message["content"]), tuple(calls), number)
