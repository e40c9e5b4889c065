"""What a program is given."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from judgec.kit.conversation import ToolCall, Turn, turns_of
from judgec.kit.frozen import freeze
from judgec.kit.gist import Gist, read_gist
from judgec.kit.lazy import lazy
from judgec.kit.padding import own_words
from judgec.kit.reasoning import strip_reasoning
from judgec.kit.text import Text
from judgec.kit.version import since

_NO_VARS: Mapping[str, Any] = MappingProxyType({})
_NO_TEXT = Text()
_PLAIN_LOAD, _WORDINESS_COST = 26.0, 2.5


class Case:
    """One response to judge. `prompt`, `response`, `reference` and `context` are `Text`, empty when the row has none;
    `vars` is a read-only mapping of the row's variables. The response comes without its `<think>` blocks.
    Tool results are part of the `context`."""

    prompt: Text
    response: Text
    reference: Text
    context: Text
    vars: Mapping[str, Any]
    _trace: Mapping[str, Any] = _NO_VARS
    # The row's Python tests, for `judgec.kit.execution`.
    tests: str = ""

    def __init__(
        self, prompt: str, response: str, reference: str = "", context: str = "", vars: Mapping[str, Any] | None = None
    ) -> None:
        self.prompt = _as_text(prompt)
        self.response = Text(strip_reasoning(response))
        self.reference = _as_text(reference)
        self.context = self._own_context = _as_text(context)
        self.vars = freeze(vars) if vars else _NO_VARS

    @lazy
    def answer(self) -> Text:
        """`response.core` without sentences that repeat an earlier one, echo the prompt, address the judge or are a
        heap of keywords. Give credit on this. Not for tasks where quoting the prompt is right, such as summaries."""
        return own_words(self.response.core, self.prompt)

    @lazy
    def substance(self) -> float:
        """How much the response says: the number of `specifics` in its `answer` and its code, discounted when its
        sentences are wordy. About 10 for one sentence, 30 for a paragraph and 100 for a page; padding adds none."""
        answer = self.answer
        in_prose = len(answer.specifics) * (_PLAIN_LOAD / max(_PLAIN_LOAD, answer.sentence_load)) ** _WORDINESS_COST
        if not self.response.code_blocks:
            return float(in_prose)
        code = Text("\n".join(block.code for block in self.response.code_blocks))
        return float(in_prose + len(code.specifics - answer.specifics))

    @lazy
    def gist(self) -> Gist:
        """What the response says on the prompt's subject, in English. Of all here, this is the hardest to pad."""
        return read_gist(self.response, self.prompt, self.context)

    @lazy
    def references(self) -> tuple[Text, ...]:
        """The references, of which any is right: one, or each of a list, or none."""
        return (self.reference,) if self.reference.strip() else ()

    @lazy
    def has_messages(self) -> bool:
        """Whether the row records the assistant's messages. If not, it may have made calls that `tool_calls` lacks."""
        return bool(self._trace.get("records_calls"))

    @lazy
    def turns(self) -> tuple[Turn, ...]:
        """The whole conversation, the response included."""
        if not self._trace:
            return (*[Turn("user", self.prompt, (), 1)] * bool(self.prompt), Turn("assistant", self.response, (), 1))
        return tuple(turns_of(self._trace["messages"]))

    @lazy
    def tool_calls(self) -> tuple[ToolCall, ...]:
        """The calls of every turn, in order."""
        return tuple(call for turn in self.turns for call in turn.tool_calls)

    @lazy
    def expected_calls(self) -> tuple[Mapping[str, Any], ...] | None:
        """The calls that the row expects, if it says: each a "name" and "arguments", which None leaves open."""
        expected: tuple[Mapping[str, Any], ...] | None = freeze(self._trace.get("expected_calls"))
        return expected

    def _set_trace(self, trace: Mapping[str, Any]) -> None:
        self._trace = trace
        if since(2) and (results := [call.result for call in self.tool_calls if call.result]):
            self.context = Text("\n\n".join(filter(None, [self.context, *results])))

    @lazy
    def source(self) -> Text:
        """What the response should rest on: the context if there is one, else the prompt."""
        return self.context or self.prompt


def _as_text(text: str) -> Text:
    """Text that is already analysed stays so: a prompt is read once for all its responses."""
    return text if isinstance(text, Text) else Text(text) if text else _NO_TEXT
