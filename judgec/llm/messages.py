"""What is sent to a model and what comes back, whichever backend carries it."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from judgec.llm.text import without_thinking

Failure = Literal[
    "refusal", "cut off", "filtered", "empty", "tool call", "prompt too long", "timeout", "server error", "over budget"
]

_EXPLANATIONS: dict[Failure, str] = {
    "refusal": "the model refused to answer",
    "cut off": "the reply was cut off at a token limit (raise --reply-tokens, or the server's context size)",
    "filtered": "the provider's content filter stopped the call",
    "empty": "the reply was empty",
    "tool call": "the model called a tool instead of answering",
    "prompt too long": "the prompt does not fit the model's context (raise the context size, or shorten the text)",
    "timeout": "the server did not answer in time (raise --timeout)",
    "server error": "the server failed",
    "over budget": "not asked, because the cap on calls or tokens was reached",
}
_FINISH_FAILURES: dict[str, Failure] = {
    **dict.fromkeys(("length", "model_length", "max_tokens", "model_context_window_exceeded"), "cut off"),
    **dict.fromkeys(("content_filter", "safety", "recitation", "prohibited_content", "sensitive"), "filtered"),
    **dict.fromkeys(("tool_calls", "function_call", "tool_use", "malformed_function_call"), "tool call"),
    **dict.fromkeys(("error", "abort", "aborted", "cancelled", "insufficient_system_resource"), "server error"),
    "refusal": "refusal",
    "timeout": "timeout",
}
_BYTES_PER_TOKEN = 4


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    # None leaves the choice to the server.
    temperature: float | None = None
    # Tells apart repeated draws of one prompt, which would otherwise share a cached reply.
    sample: int = 0

    @classmethod
    def of(cls, system: str, user: str, *, temperature: float | None = None, sample: int = 0) -> Self:
        opening = (Message("system", system),) if system else ()
        return cls((*opening, Message("user", user)), temperature, sample)

    def followed_by(self, reply: str, user: str) -> "Request":
        """The same conversation one turn later, as for a repair."""
        turns = (*self.messages, Message("assistant", reply), Message("user", user))
        return Request(turns, self.temperature, self.sample)

    def chat(self) -> list[dict[str, str]]:
        # A lone surrogate from a broken export cannot be sent as UTF-8.
        return [{"role": role, "content": text.encode("utf-8", "replace").decode()} for role, text in self.messages]

    def key(self, *backend: object) -> str:
        """Names this request to that backend, for caches and batch files."""
        temperature = None if self.temperature is None else float(self.temperature)
        return hashlib.sha256(json.dumps([backend, self.messages, temperature, self.sample]).encode()).hexdigest()

    def estimated_tokens(self) -> int:
        return sum(estimate_tokens(message.content) for message in self.messages)


@dataclass(frozen=True)
class Reply:
    """A model's answer without its thinking. `text` is empty whenever `failure` is set."""

    text: str = ""
    failure: Failure | None = None
    detail: str = ""
    # None when the server did not say.
    prompt_tokens: int | None = None
    completion_tokens: int | None = None

    @property
    def problem(self) -> str:
        """The failure in words for users, or "" for a good reply."""
        if self.failure is None:
            return ""
        return _EXPLANATIONS[self.failure] + (f": {self.detail}" if self.detail else "")


def estimate_tokens(text: str) -> int:
    return -(-len(text.encode("utf-8", "replace")) // _BYTES_PER_TOKEN)


def read_completion(body: dict[str, Any]) -> Reply:
    """The reply in a chat completion. Servers do not keep to the schema, so nothing in it is taken on trust."""
    usage, choices = _mapping(body.get("usage")), body.get("choices")
    choice = _mapping(choices[0]) if isinstance(choices, list) and choices else {}
    message = _mapping(choice.get("message"))
    content = message.get("content")
    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in map(_mapping, content) if part.get("type") == "text")
    text = without_thinking(content) if isinstance(content, str) else ""

    finish_reason = str(choice.get("finish_reason")).lower()
    failure = _FINISH_FAILURES.get(finish_reason)
    detail = f"the reply ended with {finish_reason!r}" if failure == "server error" else ""
    if choice.get("error") or not choice:
        failure, detail = "server error", error_text(choice.get("error") or "its answer has no choices")
    elif message.get("refusal"):
        failure, detail = "refusal", error_text(message["refusal"])
    elif not text:
        failure = failure or "empty"
    counts = (usage.get("prompt_tokens"), usage.get("completion_tokens"))
    sent, received = (count if isinstance(count, int) and count > 0 else None for count in counts)
    return Reply("" if failure else text, failure, detail, sent, received)


def error_text(error: object, limit: int = 300) -> str:
    """One short line from whatever a server calls an error."""
    if isinstance(error, list) and error:
        return error_text(error[0], limit)
    if isinstance(error, dict) and (inner := error.get("error") or error.get("message") or error.get("detail")):
        return error_text(inner, limit)
    return " ".join(str(error).split())[:limit]


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
