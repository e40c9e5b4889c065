"""Any provider's conversation as one list of messages. Only blocks that are known to bear text give any."""

import json
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from judgec.data.calls import as_result, read_call, settle
from judgec.data.values import BadRow, structured
from judgec.spec.traces import MAX_MESSAGES, Call

ROLES = {
    **dict.fromkeys(("user", "human", "prompter"), "user"),
    **dict.fromkeys(("assistant", "gpt", "ai", "bot", "model", "chatgpt", "aimessagechunk"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function", "observation", "ipython", "function_call"), "tool"),
}
_CONTENT_KEYS = ("content", "value", "text", "parts", "refusal")
_CALL_KEYS = ("tool_calls", "invalid_tool_calls", "function_call")
_ID_KEYS = ("tool_call_id", "tool_use_id", "toolUseId", "call_id", "id")
_TEXT_BLOCKS = frozenset({"text", "input_text", "output_text", "refusal"})
_SILENT_BLOCKS = frozenset(
    """image image_url input_image input_audio output_audio audio video video_url file input_file file_data blob uri
    data document text-plain search_result container_upload tool_reference computer_screenshot thinking
    redacted_thinking reasoning reasoning_content reasoning_deadline compaction item_reference mcp_list_tools
    mcp_approval_request mcp_approval_response inlineData inline_data fileData reasoningContent cachePoint""".split()  # noqa: SIM905
)
# Gemini and Bedrock name a block by its only key.
_KEYED_BLOCKS = {
    **dict.fromkeys(("functionCall", "function_call", "toolUse"), "tool_call"),
    **dict.fromkeys(("functionResponse", "function_response", "toolResult"), "tool_result"),
}
_RESULT_KEYS = ("content", "output", "response", "result", "server_tool_call_response")


@dataclass(slots=True)
class Message:
    """A tool's message repeats the result that its call holds, since a prompt's transcript shows it in place."""

    role: str
    text: str | None
    calls: list[Call] = field(default_factory=list)
    # Said on the way to the answer, in the Responses API.
    is_commentary: bool = False
    # Why the generation ended, in the provider's word.
    stop: str = ""


def as_messages(value: Any) -> list[Message] | None:
    """None for anything that is not a conversation. One with a part that is not understood is refused."""
    if type(value) is str:
        return None
    if type(value) is list and 0 < len(value) <= MAX_MESSAGES and all(map(_is_plain, value)):
        return [Message(item["role"], item["content"]) for item in value]
    items = [_unwrapped(item) for item in (value if isinstance(value, list) else [value])]
    if not items or not all(isinstance(item, dict) for item in items):
        return None
    if not any(_role(item) or _is_action(item) for item in items):
        return None
    if strays := [item for item in items if not _role(item) and not _kind(item)]:
        if len(strays) > len(items) / 2:
            return None
        stray = str(strays[0].get("role") or strays[0].get("type") or list(strays[0]))[:40]
        raise BadRow(f"A message ({stray}) is not understood.", "Give each a role and content, or remove it.")
    if len(items) > MAX_MESSAGES:
        raise BadRow(f"The conversation has more than {MAX_MESSAGES:,} messages.", "Split it into several rows.")
    reader = _Reader()
    for item in items:
        reader.read(item)
    return reader.messages or None


def is_block(item: Any) -> bool:
    return isinstance(item, dict) and "type" in item and bool(_kind(item))


def _is_plain(item: Any) -> bool:
    """Most messages are a role and a text, and reading those directly is several times faster."""
    is_pair = type(item) is dict and len(item) == 2
    return is_pair and type(item.get("content")) is str and item.get("role") in ("user", "assistant", "system")


def _unwrapped(item: Any) -> Any:
    """LangChain stores a message under `data`, or under `kwargs` with its class's name."""
    if isinstance(item, dict) and "role" not in item:
        if isinstance(item.get("kwargs"), dict) and isinstance(path := item.get("id"), list) and path:
            return {"type": str(path[-1]).removesuffix("Chunk").removesuffix("Message"), **item["kwargs"]}
        if isinstance(item.get("data"), dict) and "content" in item["data"]:
            return {"type": item.get("type"), **item["data"]}
    return item


def _role(item: dict[str, Any]) -> str | None:
    if not item.get("role") and item.get("type") == "function_call" and "name" in item:
        return None
    role = ROLES.get(str(item.get("role") or item.get("from") or item.get("type")).lower())
    return role if any(key in item for key in (*_CONTENT_KEYS, *_CALL_KEYS)) else None


def _is_action(item: dict[str, Any]) -> bool:
    """Whether this is one of the Responses API's calls or results, which stand between its messages."""
    kind = str(item.get("type"))
    return kind.endswith(("_call", "_call_output")) and any(key in item for key in ("call_id", "id", "arguments"))


def _kind(block: dict[str, Any]) -> str:
    """ "text", "silent", "call" or "result"; nothing for a block that is not understood."""
    kind = str(block.get("type") or "")
    if kind in _TEXT_BLOCKS:
        return "silent" if block.get("thought") else "text"
    if kind.endswith(("tool_use", "_call")):
        return "call"
    if kind.endswith(("tool_result", "_call_output", "_call_response")):
        return "result"
    return "silent" if kind in _SILENT_BLOCKS else ""


def _blocks(content: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    if not isinstance(content, list) and not is_block(content):
        content = [] if content is None else [_as_passage(content)]
    for block in content if isinstance(content, list) else [content]:
        if not isinstance(block, dict):
            block = {"type": "text", "text": as_result(block)}
        elif not block.get("type"):
            block = _typed(block)
        if not (kind := _kind(block)):
            name = str(block.get("type") or ", ".join(block))[:40]
            raise BadRow(f"A content block ({name}) is not understood.", "Remove it, or give the text alone.")
        yield kind, block


def _typed(block: dict[str, Any]) -> dict[str, Any]:
    for key, value in block.items():
        if key in _KEYED_BLOCKS and isinstance(value, dict):
            return {**value, "type": _KEYED_BLOCKS[key]}
        if key in _SILENT_BLOCKS and value is not None:
            return {"type": key}
    return {**block, "type": "text"} if isinstance(block.get("text", block.get("content")), str) else block


def _as_passage(content: Any) -> str:
    """A structured answer is its JSON."""
    if isinstance(content, dict):
        texts = (content.get(key) for key in ("text", "page_content", "content", "refusal"))
        return next((text for text in texts if isinstance(text, str)), None) or json.dumps(content, ensure_ascii=False)
    return as_result(content)


def _text_of(block: dict[str, Any]) -> str:
    text = next((block[key] for key in ("text", "content", "refusal") if block.get(key) is not None), "")
    # The Assistants API wraps a text with its annotations.
    return as_result(text.get("value", text) if isinstance(text, dict) else text)


def _joined(blocks: list[dict[str, Any]], role: str) -> str:
    """A model's sentence may be split around a citation. Blocks that would run together stay on their own lines."""
    texts = [_text_of(block) for block in blocks]
    if role != "assistant":
        return "\n".join(texts)
    pieces: list[str] = []
    is_cited = any(block.get("citations") for block in blocks)
    for text in filter(None, texts):
        runs_on = not pieces or is_cited or pieces[-1][-1].isspace() or text[0].isspace() or text[0] in ".,;:!?)"
        pieces.append(text if runs_on else f"\n{text}")
    return "".join(pieces)


def _result_text(content: Any) -> str:
    """A result's text blocks, or else its JSON without the parts that only the provider can read."""
    if isinstance(content, list) and content and all(isinstance(item, dict) for item in content):
        with suppress(BadRow):
            blocks = list(_blocks(content))
            if all("type" in item or len(item) == 1 for item in content) and any(kind == "text" for kind, _ in blocks):
                return "\n".join(_text_of(block) for kind, block in blocks if kind == "text")
    return as_result(_readable(content))


def _readable(value: Any) -> Any:
    if isinstance(value, list):
        return [_readable(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") in ("base64", "image", "input_image", "image_url", "computer_screenshot"):
        return {"type": value["type"]}
    return {key: _readable(item) for key, item in value.items() if not key.startswith("encrypted_")}


class _Reader:
    def __init__(self) -> None:
        self.messages: list[Message] = []
        # Calls that await a result, by id, by name, and under "" all in order.
        self._waiting: dict[str, deque[Call]] = defaultdict(deque)
        self._anonymous: set[int] = set()
        # The assistant's message that a further call would belong to.
        self._open: Message | None = None

    def read(self, item: dict[str, Any]) -> None:
        role = _role(item)
        content = next((item[key] for key in _CONTENT_KEYS if item.get(key) is not None), None)
        if role is None:
            self._read_blocks("assistant", [item])
        elif item.get("from") == "function_call":
            # ShareGPT writes a call as the JSON text of a message.
            self._open, calls = None, structured(content)
            for call in calls if isinstance(calls, list) else [calls]:
                self._call(call)
        elif role == "tool" and not (isinstance(content, list) and any(map(_is_result_block, content))):
            self._result(item, content)
        else:
            self._message(item, role, content)

    def _message(self, item: dict[str, Any], role: str, content: Any) -> None:
        self._open, start = None, len(self.messages)
        self._read_blocks(role, content)
        extra = item["additional_kwargs"] if isinstance(item.get("additional_kwargs"), dict) else {}
        listed = _listed_calls(item) or _listed_calls(extra)
        # LangChain lists the calls that its content blocks hold too.
        known = {id(call) for message in self.messages[start:] for call in message.calls}
        for call in listed:
            waiting = self._waiting.get(f"id {_id(call)}") if isinstance(call, dict) else None
            if not (waiting and id(waiting[-1]) in known):
                self._call(call)
        if len(self.messages) == start:
            self.messages.append(Message(role, None if content is None else ""))
        own = [message for message in self.messages[start:] if message.role == "assistant"]
        for message in own:
            message.is_commentary = item.get("phase") == "commentary"
        if own:
            own[-1].stop = _stop(item) or _stop(item.get("response_metadata"))

    def _read_blocks(self, role: str, content: Any) -> None:
        texts: list[dict[str, Any]] = []
        for kind, block in (*_blocks(content), ("end", {})):
            if kind == "text":
                texts.append(block)
            elif kind != "silent" and texts:
                if self._open and any(call["result"] is not None for call in self._open.calls):
                    self._open = None
                # Text between calls that go out together belongs to their message.
                message = self._open if self._open and role == "assistant" else Message(role, "")
                message.text = "\n".join(filter(None, [message.text, _joined(texts, role)]))
                self.messages += [message] * (message is not self._open)
                self._open, texts = message if role == "assistant" else None, []
            if kind == "call":
                self._call(block)
            elif kind == "result":
                self._result(block, next((block[key] for key in _RESULT_KEYS if block.get(key) is not None), None))

    def _call(self, item: Any) -> None:
        call = read_call(item)
        if not self._open:
            self._open = Message("assistant", "")
            self.messages.append(self._open)
        self._open.calls.append(call)
        if call["result"] is not None:
            self.messages.append(Message("tool", call["result"]))
            return
        for key in ("", f"id {_id(item)}", f"name {call['name']}"):
            self._waiting[key].append(call)
        if not _id(item):
            self._anonymous.add(id(call))

    def _result(self, holder: dict[str, Any], content: Any) -> None:
        name = holder.get("name") or holder.get("function") or ""
        # The `id` of a whole message is its own, and not its call's.
        call_id = _id({**holder, "id": None} if _role(holder) else holder)
        call = call_id and self._take(f"id {call_id}")
        call = call or self._take(f"name {name}" if name else "", anonymous=bool(call_id))
        if not call:
            # The call is missing from the trace, but its result shows that it was made.
            call = Call(name=str(name), arguments={}, result=None, failed=False)
            self.messages.append(Message("assistant", "", [call]))
        settle(call, _result_text(content), holder)
        self.messages.append(Message("tool", call["result"]))
        self._open = None

    def _take(self, key: str, *, anonymous: bool = False) -> Call | None:
        """The call that waits under this key. A result with an id cannot belong to a call with another."""
        waiting = self._waiting[key]
        while waiting and waiting[0]["result"] is not None:
            waiting.popleft()
        return waiting.popleft() if waiting and (not anonymous or id(waiting[0]) in self._anonymous) else None


def _is_result_block(item: Any) -> bool:
    return isinstance(item, dict) and _kind(item if item.get("type") else _typed(item)) == "result"


def _listed_calls(item: dict[str, Any]) -> list[Any]:
    values = [structured(item[key]) for key in _CALL_KEYS if item.get(key)]
    return [call for value in values for call in (value if isinstance(value, list) else [value])]


def _id(item: dict[str, Any]) -> str:
    return next((str(item[key]) for key in _ID_KEYS if item.get(key)), "")


def _stop(item: Any) -> str:
    return str(item.get("finish_reason") or item.get("stop_reason") or "") if isinstance(item, dict) else ""
