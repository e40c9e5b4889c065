"""Chat messages, typed content parts and lists of passages, as the plain text that programs read."""

import json
import re
from typing import Any, NamedTuple

from judgec.data.values import BadRow, plain_value
from judgec.spec.rows import Row

_ROLES = {
    **dict.fromkeys(("user", "human", "prompter"), "user"),
    **dict.fromkeys(("assistant", "gpt", "ai", "bot", "model", "chatgpt"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function", "observation", "ipython", "function_call"), "tool"),
}
_TEXT_KEYS = ("text", "page_content", "content")
_SILENT_PARTS = frozenset(
    {"image", "image_url", "input_image", "input_audio", "audio", "video", "file", "input_file"}
    | {"tool_use", "tool_result", "thinking", "redacted_thinking", "reasoning"}
)
_TRANSCRIPT_TURN = re.compile(r"(?:\A\s*|\n\n)(Human|Assistant): ?")


class Message(NamedTuple):
    role: str
    text: str | None


def as_text(value: Any) -> str:
    """Any value as text: messages as a transcript, passages with a blank line between them, None as ""."""
    if type(value) is str:
        return value
    value = plain_value(value)
    if value is None or isinstance(value, str):
        return value or ""
    if messages := as_messages(value):
        return transcript(messages)
    if isinstance(value, list):
        return "\n\n".join(filter(None, map(_passage, value)))
    return json.dumps(value, ensure_ascii=False)


def as_prompt(value: Any) -> str:
    """A prompt as text. Of a whole conversation, everything before the final reply."""
    if type(value) is not str and (messages := as_messages(plain_value(value))):
        return transcript(messages[: _reply_start(messages)])
    return as_text(value)


def as_response(value: Any) -> str | None:
    """A response as text, or None if there is none. Of a whole conversation, the final reply."""
    if type(value) is str:
        return value
    value = plain_value(value)
    if value is None or isinstance(value, str):
        return value
    if is_completion(value):
        replies = completion_replies(value)
        return replies[0] if replies else None
    if messages := as_messages(value):
        return split_conversation(messages)[1]
    if isinstance(value, list) and value and all(map(_is_part, value)):
        return _content(value)
    return json.dumps(value, ensure_ascii=False)


def is_completion(value: Any) -> bool:
    """Whether this is a whole answer from OpenAI's API, saved in place of its text."""
    return isinstance(value, dict) and (
        (value.get("object") in ("chat.completion", "text_completion") and isinstance(value.get("choices"), list))
        or (value.get("object") == "response" and isinstance(value.get("output"), list))
    )


def completion_replies(body: dict[str, Any]) -> list[str | None]:
    if isinstance(body.get("output"), list):
        said = [item for item in body["output"] if isinstance(item, dict) and item.get("type") == "message"]
        return [as_response(said or None)]
    choices = (choice if isinstance(choice, dict) else {} for choice in body["choices"])
    return [as_response(choice.get("message") or choice.get("text")) for choice in choices]


def as_messages(value: Any) -> list[Message] | None:
    """The turns of an OpenAI, Anthropic, ShareGPT or LangChain conversation; None for anything else."""
    messages = []
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            return None
        role = _ROLES.get(str(item.get("role") or item.get("from") or item.get("type")).lower())
        keys = [key for key in ("content", "value", "text", "parts", "refusal", "tool_calls") if key in item]
        if role is None or not keys:
            return None
        content = next((item[key] for key in keys if key != "tool_calls" and item[key] is not None), None)
        messages.append(Message(role, "" if content is None and item.get("tool_calls") else _content(content)))
    return messages or None


def prompt_messages(row: Row) -> list[Message] | None:
    """The turns that the row's prompt was made from, if it was a conversation."""
    for value in row.fields.values():
        messages = parse_transcript(value) if isinstance(value, str) else as_messages(value)
        if messages and transcript(asked := messages[: _reply_start(messages)]) == row.prompt:
            return asked
    return None


def parse_transcript(text: str) -> list[Message] | None:
    """The turns of a text marked with "Human:" and "Assistant:", as in hh-rlhf."""
    before, *pieces = _TRANSCRIPT_TURN.split(text)
    if before or "Assistant" not in pieces[::2]:
        return None
    return [Message(_ROLES[role.lower()], turn) for role, turn in zip(pieces[::2], pieces[1::2], strict=True)]


def transcript(messages: list[Message]) -> str:
    """One message is its own text; several are each led by their speaker."""
    spoken = [message for message in messages if message.text]
    if len(spoken) == 1:
        return spoken[0].text or ""
    return "\n\n".join(f"{role.capitalize()}: {text}" for role, text in spoken)


def split_conversation(messages: list[Message]) -> tuple[str, str | None]:
    """The prompt, and all that the assistant said after the user's last turn."""
    start = _reply_start(messages)
    return transcript(messages[:start]), _said(messages[start:])


def split_conversations(a: list[Message], b: list[Message]) -> tuple[str, str | None, str | None]:
    """The shared prompt and each side's replies. The split falls between turns, never inside one."""
    shared = 0
    while shared < min(_reply_start(a), _reply_start(b)) and a[shared] == b[shared]:
        shared += 1
    asked, asked_b = ([turn for turn in side[shared:] if turn.role in ("user", "system")] for side in (a, b))
    if asked[:1] != asked_b[:1] and not shared:
        raise BadRow("The two conversations begin differently.", "A pair needs two replies to the same prompt.")
    return transcript(a[:shared] + asked), _said(a[shared:]), _said(b[shared:])


def _reply_start(messages: list[Message]) -> int:
    return max((at + 1 for at, message in enumerate(messages) if message.role in ("user", "system")), default=0)


def _said(messages: list[Message]) -> str | None:
    texts = [message.text for message in messages if message.role == "assistant"]
    return None if not texts or None in texts else "\n\n".join(filter(None, texts))


def _is_part(item: Any) -> bool:
    return isinstance(item, dict) and str(item.get("type")) in {"text", "input_text", "output_text", *_SILENT_PARTS}


def _content(content: Any) -> str | None:
    if not isinstance(content, list):
        return None if content is None else _passage(content)
    return "\n".join(_passage(part) for part in content if not (_is_part(part) and part["type"] in _SILENT_PARTS))


def _passage(item: Any) -> str:
    if isinstance(item, dict):
        for key in (*_TEXT_KEYS, "refusal"):
            if isinstance(item.get(key), str):
                return str(item[key])
    return as_text(item)
