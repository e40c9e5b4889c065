"""Conversations, saved API answers and lists of passages, as the plain text that programs read."""

import json
import re
from contextlib import suppress
from typing import Any

from judgec.data.messages import ROLES, Message, as_messages, is_block
from judgec.data.values import BadRow, follow, plain_value
from judgec.spec.rows import Row

_TRANSCRIPT_TURN = re.compile(r"(?:\A\s*|\n\n)(Human|Assistant): ?")
# An object with one key of each sort wraps a text; any other is an answer in JSON.
_SOLE_HOLDERS = ("output", "text", "content", "completion", "generated_text", "output_text", "raw", "choices")
_HOLDERS = (*_SOLE_HOLDERS, "response", "message", "messages", "candidates", "generations", "outputs", "result")
_BOOKKEEPING = frozenset(
    """usage tokenUsage token_usage usage_metadata usageMetadata cached finish_reason finishReason stop_reason
    stopReason done_reason logprobs latencyMs latency_ms response_metadata model_id modelVersion
    llm_output eval_count""".split()  # noqa: SIM905
)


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
    if type(value) is not str and (messages := asked_messages(value := plain_value(value))):
        return transcript(messages[: reply_start(messages)])
    _refuse_wrapper(value, "prompt")
    return as_text(value)


def as_response(value: Any) -> str | None:
    """A response as text, or None if there is none. Of a whole conversation, the final reply."""
    if type(value) is str:
        return value
    value = plain_value(value)
    if value is None or isinstance(value, str):
        return value
    if (messages := reply_messages(value)) is not None:
        return split_conversation(messages)[1]
    _refuse_wrapper(value, "response")
    return json.dumps(value, ensure_ascii=False)


def asked_messages(value: Any) -> list[Message] | None:
    """The messages of a conversation, of bare content blocks, or of a whole request with its system prompt."""
    turns = value.get("messages", value.get("contents")) if isinstance(value, dict) else None
    if not isinstance(turns, list) or not ("messages" in value or as_messages(turns)):
        return as_messages(value) or _as_content(value, "user")
    instruction = value.get("systemInstruction") or value.get("system_instruction")
    system = as_text(value.get("system") or follow(instruction, "parts") or instruction)
    return [*[Message("system", system)] * bool(system), *(as_messages(turns) or ())]


def reply_messages(value: Any) -> list[Message] | None:
    """The messages of a conversation, of bare content blocks, or of a saved answer's first choice."""
    if is_completion(value):
        return as_messages([*completion_replies(value), []][0]) or []
    return as_messages(value) or _as_content(value, "assistant")


def _as_content(value: Any, role: str) -> list[Message] | None:
    """Objects with a `type` may be an answer in JSON too, so one must bear text, or all be known."""
    blocks = value if isinstance(value, list) else [value]
    if not blocks or not all(isinstance(item, dict) and "type" in item for item in blocks):
        return None
    has_text = any(is_block(item) and isinstance(item.get("text"), str) for item in blocks)
    is_content = has_text or (isinstance(value, list) and all(map(is_block, blocks)))
    return as_messages({"role": role, "content": blocks}) if is_content else None


def _refuse_wrapper(value: Any, role: str) -> None:
    inner, path = (value[0], "0.") if isinstance(value, list) and value else (value, "")
    if isinstance(inner, dict) and (holder := next((key for key in _HOLDERS if key in inner), None)):
        is_bare = (
            (not path or holder == "generated_text")
            and holder in _SOLE_HOLDERS
            and inner.keys() <= {holder, "model", "id", "label"}
        )
        if (is_bare and "label" not in inner) or inner.keys() & _BOOKKEEPING or (is_bare and holder == "raw"):
            raise BadRow(
                f"The {role} is an object around its text ({', '.join(inner)[:80]}).",
                f"Name the text, as in --map {role}=COLUMN.{path}{holder}. To judge the JSON itself, store it as text.",
            )


def is_completion(value: Any) -> bool:
    """Whether this is a whole answer from an API, saved in place of its text."""
    if not isinstance(value, dict):
        return False
    choices, kind = value.get("choices"), value.get("object")
    if _other_replies(value) is not None:
        return True
    if isinstance(choices, list):
        has_message = bool(choices) and isinstance(choices[0], dict) and isinstance(choices[0].get("message"), dict)
        return has_message or kind in ("chat.completion", "text_completion")
    return kind == "response" and isinstance(value.get("output"), list)


def completion_replies(body: dict[str, Any]) -> list[list[Any]]:
    """The messages of each choice. The last of them says why it ended."""
    if (others := _other_replies(body)) is not None:
        return others
    if isinstance(body.get("output"), list):
        if body.get("status") in ("failed", "cancelled", "queued", "in_progress"):
            raise BadRow(f"The generation's status is {body['status']}.", "Generate it again.")
        details = body.get("incomplete_details")
        stop = details.get("reason") if isinstance(details, dict) else None
        return [[*body["output"], *[{"role": "assistant", "content": "", "stop_reason": stop}] * bool(stop)]]
    replies = []
    for choice in (each if isinstance(each, dict) else {} for each in body["choices"]):
        message = choice["message"] if isinstance(choice.get("message"), dict) else {"content": choice.get("text")}
        stop = choice.get("finish_reason") or choice.get("stop_reason")
        replies.append([{"role": "assistant", "content": None, **message, "finish_reason": stop}])
    return replies


def _other_replies(body: dict[str, Any]) -> list[list[Any]] | None:
    """The same for an answer from Gemini, Bedrock or Ollama's chat; None for anything else."""
    candidates = body.get("candidates")
    if isinstance(candidates, list) and candidates and all(map(_is_from_gemini, candidates)):
        ends = [(each.get("content"), each.get("finishReason") or each.get("finish_reason")) for each in candidates]
    elif not candidates and (blocked := follow(body.get("promptFeedback"), "blockReason")):
        raise BadRow(f"The provider's filter blocked the prompt ({str(blocked)[:40]}).", "Remove the row.")
    elif "stopReason" in body and isinstance(message := follow(body.get("output"), "message"), dict):
        ends = [(message, body["stopReason"])]
    elif "done" in body and "model" in body and isinstance(body.get("message"), dict):
        ends = [(body["message"], body.get("done_reason"))]
    else:
        return None
    return [[{"content": None, **(said or {}), "role": "assistant", "finish_reason": stop}] for said, stop in ends]


def _is_from_gemini(candidate: Any) -> bool:
    if not isinstance(candidate, dict) or not isinstance(content := candidate.get("content") or {}, dict):
        return False
    return "parts" in content or "finishReason" in candidate


def prompt_messages(row: Row) -> list[Message] | None:
    """The turns that the row's prompt was made from, if it was a conversation."""
    for value in row.fields.values():
        with suppress(BadRow):
            messages = parse_transcript(value) if isinstance(value, str) else as_messages(value)
            if messages and transcript(asked := messages[: reply_start(messages)]) == row.prompt:
                return asked
    return None


def parse_transcript(text: str) -> list[Message] | None:
    """The turns of a text marked with "Human:" and "Assistant:", as in hh-rlhf."""
    before, *pieces = _TRANSCRIPT_TURN.split(text)
    if before or "Assistant" not in pieces[::2]:
        return None
    return [Message(ROLES[role.lower()], turn) for role, turn in zip(pieces[::2], pieces[1::2], strict=True)]


def transcript(messages: list[Message]) -> str:
    """One message is its own text; several are each led by their speaker."""
    spoken = [message for message in messages if message.text]
    if len(spoken) == 1:
        return spoken[0].text or ""
    return "\n\n".join(f"{message.role.capitalize()}: {message.text}" for message in spoken)


def split_conversation(messages: list[Message]) -> tuple[str, str | None]:
    """The prompt, and all that the assistant said after the user's last turn."""
    start = reply_start(messages)
    return transcript(messages[:start]), _said(messages[start:])


def split_conversations(a: list[Message], b: list[Message]) -> tuple[str, str | None, str | None]:
    """The shared prompt and each side's replies. The split falls between turns, never inside one."""
    shared, most = 0, min(reply_start(a), reply_start(b))
    while shared < most and (a[shared].role, a[shared].text) == (b[shared].role, b[shared].text):
        shared += 1
    asked, asked_b = ([turn for turn in side[shared:] if turn.role in ("user", "system")] for side in (a, b))
    if asked[:1] != asked_b[:1] and not shared:
        raise BadRow("The two conversations begin differently.", "A pair needs two replies to the same prompt.")
    return transcript(a[:shared] + asked), _said(a[shared:]), _said(b[shared:])


def reply_start(messages: list[Message]) -> int:
    return max((at + 1 for at, message in enumerate(messages) if message.role in ("user", "system")), default=0)


def _said(messages: list[Message]) -> str | None:
    own = [message for message in messages if message.role == "assistant"]
    texts = [message.text for message in own if not message.is_commentary]
    has_answer = texts or any(message.calls for message in own)
    return "\n\n".join(filter(None, texts)) if has_answer and None not in texts else None


def _passage(item: Any) -> str:
    if isinstance(item, dict):
        for key in ("text", "page_content", "content", "refusal"):
            if isinstance(item.get(key), str):
                return str(item[key])
    return as_text(item)
