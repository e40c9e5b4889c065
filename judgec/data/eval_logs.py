"""What promptfoo and Inspect AI save of a run."""

import io
import json
import re
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from judgec.data.json_records import Placed
from judgec.data.messages import as_messages
from judgec.data.thinking import without_thinking
from judgec.data.values import MAX_ROW_CHARACTERS, BadRow, follow, structured, too_long
from judgec.spec.errors import JudgecError

if TYPE_CHECKING:
    import zipfile

_ZSTANDARD, _LOCAL_HEADER = 93, struct.Struct("<26xHH")
# promptfoo's `error` also holds the reason of a failed assertion.
_PROVIDER_FAILED = 2


def is_promptfoo_result(record: dict[str, Any]) -> bool:
    prompt = record.get("prompt")
    return isinstance(prompt, dict) and "raw" in prompt and bool(record.keys() & {"response", "error", "success"})


def promptfoo_result(record: dict[str, Any]) -> dict[str, Any]:
    response = record.get("response") or {}
    output, variables = response.get("output"), record.get("vars") or follow(record, "testCase.vars") or {}
    has_failed = output is None or record.get("failureReason") == _PROVIDER_FAILED
    if error := response.get("error") or (has_failed and record.get("error")):
        raise BadRow(f"The provider failed ({str(error)[:200]}).", "Run that test again.")
    raw = record["prompt"]["raw"]
    chat = structured(raw)
    if isinstance(output, list) and output and all(follow(item, "function.name") for item in output):
        output = {"role": "assistant", "content": None, "tool_calls": output}
    elif isinstance(output, dict | list) and not as_messages(output):
        # The provider parsed an answer in JSON.
        output = json.dumps(output, ensure_ascii=False)
    elif isinstance(output, str):
        output = without_thinking(output)
    return {
        **record,
        **{
            name: variables[name]
            for name in ("reference", "expected", "context", "expected_calls")
            if name in variables
        },
        "prompt": chat if isinstance(chat, list) and as_messages(chat) else raw,
        "response": output,
        "vars": variables,
        "finish_reason": response.get("finishReason"),
        "model": follow(record, "provider.label") or follow(record, "provider.id"),
    }


def is_inspect_sample(record: dict[str, Any]) -> bool:
    output = record.get("output")
    return "input" in record and isinstance(output, dict) and ("choices" in output or {"epoch", "target"} <= {*record})


def inspect_sample(record: dict[str, Any]) -> dict[str, Any]:
    if record.get("error"):
        reason = follow(record, "error.message") or record["error"]
        raise BadRow(f"The sample failed ({str(reason)[:200]}).", "Run it again with `inspect eval-retry`.")
    output, metadata, epoch = record["output"] or {}, record.get("metadata") or {}, record.get("epoch") or 1
    choice, asked = (output.get("choices") or [{}])[0], record["input"]
    messages = record.get("messages") or ([{"role": "user", "content": asked}] if isinstance(asked, str) else asked)
    if not record.get("messages") or all(message["role"] != "assistant" for message in messages):
        reply = choice.get("message") or {"content": output.get("completion") or None}
        messages = [*messages, {**reply, "role": "assistant"}]
    tools = [event["tools"] for event in record.get("events") or () if event.get("tools")]
    return {
        "id": record.get("id") if epoch == 1 else f"{record.get('id')}/{epoch}",
        "messages": _with_attachments(messages, record.get("attachments") or {}),
        "reference": record.get("target"),
        "finish_reason": choice.get("stop_reason"),
        **({"tools": [tool for offered in tools for tool in offered]} if tools else {}),
        **{name: metadata[name] for name in ("context", "vars", "expected_calls") if name in metadata},
        **{name: record[name] for name in ("metadata", "scores") if record.get(name)},
        "model": output.get("model"),
    }


def _with_attachments(value: Any, attachments: dict[str, str]) -> Any:
    if not attachments:
        return value
    if isinstance(value, str):
        return (
            attachments.get(value.removeprefix("attachment://"), value) if value.startswith("attachment://") else value
        )
    if isinstance(value, dict):
        return {key: _with_attachments(item, attachments) for key, item in value.items()}
    return [_with_attachments(item, attachments) for item in value] if isinstance(value, list) else value


def inspect_archive(content: bytes, name: str) -> Iterator[Placed] | None:
    """The samples of an `.eval` file, or None if this is not one."""
    import zipfile

    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except zipfile.BadZipFile:
        return None
    # A sample that was run again is stored again, and the later one counts.
    members = {each.filename: each for each in archive.infolist()}
    samples = [file for file in members if re.fullmatch(r"samples/.*\.json", file)]
    if not members.keys() & {"header.json", "_journal/start.json"}:
        return None
    if not samples:
        raise JudgecError(f"{name} is an Inspect log with no samples.", "Run the task again without --no-log-samples.")
    samples.sort(key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), file))
    return ((number, _sample(archive, members[file], content)) for number, file in enumerate(samples, 1))


def _sample(archive: "zipfile.ZipFile", member: "zipfile.ZipInfo", content: bytes) -> dict[str, Any] | BadRow:
    import zipfile

    if member.file_size > MAX_ROW_CHARACTERS:
        return too_long()
    try:
        sample = json.loads(_unpacked(member, content) if member.compress_type == _ZSTANDARD else archive.read(member))
    except (ValueError, OSError, RuntimeError, struct.error, zipfile.BadZipFile):
        sample = None
    return sample if isinstance(sample, dict) else BadRow(f"{member.filename} is damaged.", "Copy the log again.")


def _unpacked(member: "zipfile.ZipInfo", content: bytes) -> bytes:
    """`zipfile` reads Zstandard only from Python 3.14."""
    import pyarrow

    start = member.header_offset + _LOCAL_HEADER.size + sum(_LOCAL_HEADER.unpack_from(content, member.header_offset))
    packed = pyarrow.BufferReader(content[start : start + member.compress_size])
    return bytes(pyarrow.CompressedInputStream(packed, "zstd").read(member.file_size))
