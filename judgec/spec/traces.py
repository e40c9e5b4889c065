"""A conversation with its tool calls, in one form whichever provider wrote it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, NotRequired, TypedDict

from judgec.kit.reasoning import strip_reasoning

MAX_MESSAGES = 10_000
# How a program's reason begins when it names a turn, and perhaps a call.
PLACE = re.compile(r"turn (\d{1,9})(?:, call (\d{1,9}) \(.*?\))?: ")


class Call(TypedDict):
    name: str
    # The text as it was written, if that is not a JSON object.
    arguments: Mapping[str, Any] | str
    # None if the trace holds no result.
    result: str | None
    failed: bool


class Step(TypedDict):
    """One message. Its calls were sent together, after its text and before any of their results."""

    role: str
    content: str
    tool_calls: NotRequired[list[Call]]


class Expected(TypedDict):
    name: str
    # None accepts any.
    arguments: Mapping[str, Any] | None


class Trace(NamedTuple):
    messages: Sequence[Step]
    expected_calls: Sequence[Expected] | None = None
    # The JSON Schema of each tool's arguments, by its name.
    tools: Mapping[str, Any] | None = None
    # Whether every assistant turn is to be judged, and not only the last.
    every_turn: bool = False
    # False if the reply came as bare text, which would not show a call that was made.
    records_calls: bool = True

    @property
    def calls(self) -> list[Call]:
        return [call for step in self.messages for call in step.get("tool_calls", ())]

    @property
    def said(self) -> list[str]:
        """The text of each assistant turn: all that it said between two of the user's messages."""
        turns = groupby(self.messages, key=lambda step: step["role"] == "assistant")
        return ["\n\n".join(filter(None, (step["content"] for step in steps))) for is_own, steps in turns if is_own]

    @property
    def is_more_than_text(self) -> bool:
        """Whether a prompt and a response would leave out something that is to be judged."""
        return bool(self.calls) or self.expected_calls is not None or (self.every_turn and len(self.said) > 1)

    def ends_in_call(self, response: str) -> bool:
        """Whether the assistant's last turn is calls alone."""
        last = next((step for step in reversed(self.messages) if step["role"] == "assistant"), None)
        return last is not None and "tool_calls" in last and not response.strip()

    def numbered(self) -> Iterator[tuple[int, Step]]:
        """Each message with its turn. A user's message has the number of the turn that answers it."""
        number, was_own = 1, False
        for step in self.messages:
            number += was_own and step["role"] != "assistant"
            was_own = step["role"] == "assistant"
            yield number, step

    def replying(self, response: str) -> "Trace":
        """This conversation with `response` as the assistant's last words, unless they are so already."""
        said, wanted = self.said, strip_reasoning(response).strip()
        if "\n\n".join(filter(None, said)).rstrip().endswith(wanted) if wanted else said[-1:] == [""]:
            return self
        messages = list(self.messages)
        if messages and messages[-1]["role"] == "assistant" and "tool_calls" not in messages[-1]:
            messages.pop()
        return self._replace(messages=(*messages, Step(role="assistant", content=wanted)))

    def to_record(self) -> dict[str, Any]:
        """As the fields of a row."""
        given = {"expected_calls": self.expected_calls, "tools": self.tools}
        return {"messages": list(self.messages), **{name: each for name, each in given.items() if each is not None}}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Trace | None":
        """The reverse of `to_record`. Any other form raises KeyError, TypeError or AttributeError."""
        if record.get("messages") is None:
            return None
        steps = []
        for message in record["messages"]:
            steps.append(step := Step(role=message["role"].lower(), content=str(message["content"] or "")))
            if calls := message.get("tool_calls"):
                step["tool_calls"] = [
                    Call(name=c["name"], arguments=c["arguments"], result=c["result"], failed=c["failed"])
                    for c in calls
                ]
        return cls(tuple(steps), record.get("expected_calls"), record.get("tools"))


def program_scope(source: str) -> str:
    """What a program judges of a conversation: all of it at once; each of the turns that its `TURNS` names; or, for
    "", those that the run asks for. A reference is the last turn's."""
    if re.search(r"\.(?:turns|tool_calls|expected_calls)\b|\bkit(?:\.| import )actions\b", source):
        return "conversation"
    declared = re.search(r"""(?m)^TURNS = ["'](all|any|first|last)["']""", source)
    return declared[1] if declared else "last" if re.search(r"\.references?\b", source) else ""


def reads_traces(sources: Iterable[str]) -> bool:
    return "conversation" in map(program_scope, sources)
