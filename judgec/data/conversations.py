"""From a row's messages to the trace that programs see, and what a reader of its score should know."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from judgec.data.calls import read_calls, read_expected, read_tools
from judgec.data.messages import Message, as_messages
from judgec.data.text import as_response, asked_messages, reply_messages, reply_start, split_conversation
from judgec.data.values import BadRow, plain_value, structured
from judgec.kit.reasoning import strip_reasoning
from judgec.spec.traces import MAX_MESSAGES, Step, Trace

CUT = "The response was cut at its token limit."
ONLY_A_CALL = "The last turn is a tool call, with no text."
UNANSWERED = "The conversation ends with the user, so the assistant's turn before that is the response."

# The roles of columns that belong to a conversation.
TRACE_ROLES = ("messages", "tool_calls", "expected_calls", "tools")

_FILTERED = frozenset(
    {"content_filter", "content_filtered", "refusal", "safety", "recitation", "guardrail_intervened"}
    | {"blocklist", "prohibited_content", "spii"}
)
_AT_LIMIT = frozenset({"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"})
_BROKEN = frozenset({"error", "abort"})
# How chat templates spell a call, where no server has parsed it.
_UNPARSED_CALL = re.compile(r"<(?:tool_call|function_calls?|functioncall)>|<function=|\[TOOL_CALLS\]|<\|python_tag\|>")
_INSTRUCTION = re.compile(
    r"(?i)(?:you|be|answer|reply|respond|always|never|act|speak|use|write|do)\s.*|.*\s.*[.!?:]|.*[。！？]|(?:\S++\s++){6}.*",
    re.DOTALL,
)


class Conversation:
    """All of a row that goes with its responses: the prompt as it was given, and the values of `TRACE_ROLES`."""

    def __init__(self, prompt: Any, given: Mapping[str, Any], *, every_turn: bool = False) -> None:
        """`given` may also hold the `system` prompt, and as `stop` why the generation ended."""
        self._prompt, self._system, self._stop = prompt, given.get("system") or "", given.get("stop")
        recorded = given.get("messages")
        self._recorded = as_messages(plain_value(structured(recorded)))
        self._calls = read_calls(given.get("tool_calls"))
        self._base = Trace((), read_expected(given.get("expected_calls")), read_tools(given.get("tools")), every_turn)
        self.notes: dict[str, None] = {}

    def trace(self, reply: Any, response: str, prompt: str) -> Trace | None:
        """`reply` is the value that `response` was taken from. A row of plain texts has no trace."""
        asked = None if isinstance(self._prompt, str) else asked_messages(self._prompt)
        said = None if isinstance(reply, str) else reply_messages(reply)
        if self._recorded and not said:
            messages = self._recorded
        elif asked or said or self._calls is not None:
            history = self._recorded or asked or [Message("user", prompt)] * bool(prompt)
            messages = _joined(history, said or [Message("assistant", response)])
        else:
            self._check_ending(self._stop, response, has_calls=False)
            return None
        if self._calls and not any(message.calls for message in messages):
            at = len(messages) - (messages[-1].role == "assistant" and bool(messages[-1].text))
            messages = [*messages[:at], *(Message("assistant", "", [call]) for call in self._calls), *messages[at:]]
        if self._system and messages[0].role != "system":
            messages = [Message("system", self._system), *messages]
        trace = _trace_of(messages, self._base).replying(response)
        if self._calls is None and not trace.calls:
            is_bare = not said and not (self._recorded and any(each.role == "assistant" for each in self._recorded))
            trace = trace._replace(records_calls=not is_bare and not any(map(_UNPARSED_CALL.search, trace.said)))
        stop = next((message.stop for message in reversed(messages) if message.role == "assistant"), "")
        self._check_ending(stop or self._stop, response, has_calls=trace.ends_in_call(response))
        return trace

    def opening(self, prompt: str) -> Trace:
        """For a row that holds a request, whose response is in another file."""
        asked = None if isinstance(self._prompt, str) else asked_messages(self._prompt)
        system = [Message("system", self._system)] * bool(self._system)
        return _trace_of([*system, *(asked or [Message("user", prompt)])], self._base)

    def split(self, messages: list[Message]) -> tuple[str, str | None]:
        """The prompt and the response. The user's closing words are no fault where more than a reply is judged."""
        end = max((at + 1 for at, message in enumerate(messages) if message.role in ("assistant", "tool")), default=0)
        if 0 < end < len(messages) and self._judges_more(messages):
            self.notes[UNANSWERED] = None
            messages = messages[:end]
        return split_conversation(messages)

    def _judges_more(self, messages: list[Message]) -> bool:
        is_agent = self._base.expected_calls is not None or self._base.tools or any(each.calls for each in messages)
        return bool(self._base.every_turn or is_agent)

    def refuse_if_stopped(self, replies: Sequence[Any]) -> None:
        """For a row that lacks a response: the provider's reason, if there is one, is the better message."""
        for reply in replies:
            messages = None if isinstance(reply, str) else reply_messages(reply)
            _check_stop(messages[-1].stop if messages else self._stop, as_response(reply))

    def _check_ending(self, stop: Any, response: str, *, has_calls: bool) -> None:
        if has_calls:
            self.notes[ONLY_A_CALL] = None
        if _check_stop(stop, response, has_calls=has_calls):
            self.notes[CUT] = None


def is_system_prompt(value: Any) -> bool:
    """A column called `system` may also hold the name of the system that answered."""
    return bool(isinstance(value, list) or (isinstance(value, str) and _INSTRUCTION.fullmatch(value.strip()[:400])))


def _check_stop(stop: Any, text: str | None, *, has_calls: bool = False) -> bool:
    """Whether a generation ran into its token limit. One that left nothing to judge is refused."""
    stop = str(stop).lower()
    if stop in _FILTERED:
        raise BadRow(f"The provider's filter stopped the generation ({stop}).", "Generate it again, or remove the row.")
    if stop in _BROKEN:
        raise BadRow(f"The generation failed ({stop}).", "Generate it again.")
    if stop in _AT_LIMIT and not has_calls and not strip_reasoning(text or "").strip():
        raise BadRow("The generation reached its token limit with no answer.", "Generate it again with a higher one.")
    return stop in _AT_LIMIT


def _joined(asked: list[Message], reply: list[Message]) -> list[Message]:
    """A reply that holds the user's messages too is the whole conversation, short of a system prompt."""
    if any(message.role == "user" for message in reply):
        has_own = reply[0].role == "system"
        return [*(message for message in asked[:1] if message.role == "system" and not has_own), *reply]
    start = reply_start(asked)
    # A prompt may end in the calls and results that the reply follows.
    return [*asked[:start], *(message for message in asked[start:] if message.calls), *reply]


def _trace_of(messages: Sequence[Message], base: Trace) -> Trace:
    """`base` gives all but the messages."""
    steps: list[Step] = []
    for message in messages:
        is_own, last = message.role == "assistant", steps[-1] if steps else None
        text = strip_reasoning(message.text or "") if is_own else message.text or ""
        if message.role == "tool" or (last and last["role"] == message.role and not text and not message.calls):
            continue
        if last and last["role"] == message.role and "tool_calls" not in last:
            # Providers differ in whether a text and the call after it are one message or two.
            last["content"] = "\n\n".join(filter(None, [last["content"], text]))
        else:
            steps.append(last := Step(role=message.role, content=text))
        if message.calls:
            last["tool_calls"] = message.calls
    trace = base._replace(messages=tuple(steps))
    if max(len(trace.calls), len(trace.expected_calls or ())) > MAX_MESSAGES:
        raise BadRow(f"The conversation has more than {MAX_MESSAGES:,} calls.", "Split it into several rows.")
    return trace
