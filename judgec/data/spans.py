"""OpenTelemetry's GenAI spans as conversations: from OTLP JSON, the SDK's own JSON, or a row's list of spans."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from judgec.data.calls import as_result
from judgec.data.json_records import Placed
from judgec.data.values import BadRow, follow, structured

SPANS = "OpenTelemetry spans"

_LISTS = ("spans", "messages", "trace")
_INPUT, _OUTPUT = "gen_ai.input.messages", "gen_ai.output.messages"
_FAILED = (2, "ERROR", "STATUS_CODE_ERROR")

Span = dict[str, Any]


def by_trace(records: Iterator[Placed]) -> Iterator[Placed]:
    """A file of loose spans as one record for each trace. Any other file passes through."""
    first = next(records, None)
    if first is None:
        return records
    records = chain([first], records)
    return _gathered(records) if isinstance(first[1], dict) and _loose_spans(first[1]) else records


def _gathered(records: Iterator[Placed]) -> Iterator[Placed]:
    traces: dict[str | int, tuple[int, dict[str, Any]]] = {}
    for place, record in records:
        if isinstance(record, BadRow) or not (spans := _loose_spans(record)):
            yield place, record
            continue
        beside: dict[str, Any] = {name: record[name] for name in ("id", "expected_calls", "tools") if name in record}
        for span in spans:
            key = _trace_id(span) or place
            trace = traces.setdefault(key, (place, {"id": _trace_id(span), "spans": []}))[1]
            trace.update(beside)
            trace["spans"].append(span)
    yield from traces.values()


def _trace_id(span: Span) -> str | None:
    found = span.get("traceId") or span.get("trace_id") or follow(span, "context.trace_id")
    return str(found) if found else None


def _loose_spans(record: dict[str, Any]) -> list[Span]:
    resources = _objects(record.get("resourceSpans") or record.get("resource_spans"))
    scopes = [scope for each in resources for scope in _objects(each.get("scopeSpans") or each.get("scope_spans"))]
    return [span for scope in scopes for span in _objects(scope.get("spans"))] or [record] * _is_span(record)


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_span(item: dict[str, Any]) -> bool:
    if not isinstance(item.get("attributes"), dict | list) or "response" in item:
        return False
    has_id = "spanId" in item or "span_id" in item or follow(item, "context.span_id") is not None
    return has_id or any(key.startswith("gen_ai.") for key in _attributes(item))


def _listed_spans(record: dict[str, Any]) -> list[Span]:
    lists = (_objects(record.get(key)) for key in _LISTS)
    return next((spans for spans in lists if any(map(_is_span, spans))), None) or _loose_spans(record)


def has_spans(record: dict[str, Any]) -> bool:
    return bool(_listed_spans(record))


def _attributes(span: Span) -> dict[str, Any]:
    given = span.get("attributes") or {}
    return given if isinstance(given, dict) else _plain({"kvlistValue": {"values": given}})


def _plain(value: Any) -> Any:
    """OTLP wraps each value in an object that names its type."""
    kind, inner = next(iter(value.items()), ("", None)) if isinstance(value, dict) else ("", value)
    if kind == "kvlistValue":
        return {str(each.get("key")): _plain(each.get("value")) for each in _objects(follow(inner, "values"))}
    if kind == "arrayValue":
        return [_plain(each) for each in _objects(follow(inner, "values"))]
    return int(str(inner)) if kind == "intValue" and str(inner).removeprefix("-").isdecimal() else inner


def _ended(span: Span) -> str:
    """Nanoseconds and ISO dates both sort as text of one length."""
    keys = ("endTimeUnixNano", "end_time_unix_nano", "end_time", "startTimeUnixNano", "start_time")
    return next((str(span[key]).zfill(40) for key in keys if span.get(key)), "")


def conversation(record: dict[str, Any]) -> dict[str, Any]:
    spans = [(span, _attributes(span)) for span in sorted(_listed_spans(record), key=_ended)]
    # An agent's own span repeats the question and the last answer, without the calls between them.
    chats = [own for _, own in spans if _INPUT in own or _OUTPUT in own]
    inner = [own for own in chats if own.get("gen_ai.operation.name") not in ("invoke_agent", "invoke_workflow")]
    messages: list[Any] = []
    flat = {key: value for key, value in record.items() if key not in (*_LISTS, "resourceSpans", "attributes")}
    for own in inner or chats:
        asked, answers = (_messages(own, key) for key in (_INPUT, _OUTPUT))
        messages = [*_continued(messages, asked), *answers[:1]]
        if system := structured(own.get("gen_ai.system_instructions")):
            parts = [system] if isinstance(system, str) else system
            flat.setdefault("system_prompt", "\n".join(p if isinstance(p, str) else p["content"] for p in parts))
        if tools := structured(own.get("gen_ai.tool.definitions")):
            flat.setdefault("tools", tools)
    executed = [(span, own) for span, own in spans if own.get("gen_ai.tool.name") and _INPUT not in own]
    if not messages and not executed:
        raise BadRow(f"No span has {_INPUT} or {_OUTPUT}.", "Turn on the capture of message content where you trace.")
    return {**flat, "messages": _with_executions(messages, executed)}


def _messages(attributes: dict[str, Any], key: str) -> list[Any]:
    messages = structured(attributes.get(key)) or []
    if not isinstance(messages, list):
        raise BadRow(f"A span's {key} is not a list of messages.", "If it was cut, raise the limit on attributes.")
    return messages


def _continued(so_far: list[Any], asked: list[Any]) -> list[Any]:
    """A request usually repeats the conversation so far, or its end. One to a service that remembers it does not."""
    keys, new = ([(each.get("role"), each.get("parts")) for each in side] for side in (so_far, asked))
    start = sum(role == "system" for role, _ in new[:1]) if so_far else 0
    if new[: start + 1] == keys[: start + 1] and len(new) >= len(keys):
        return asked
    new = new[start:]
    overlap = next((size for size in range(min(len(keys), len(new)), 0, -1) if keys[-size:] == new[:size]), 0)
    return [*so_far, *asked[start + overlap :]]


def _with_executions(messages: list[Any], executed: list[tuple[Span, dict[str, Any]]]) -> list[Any]:
    """A tool's own span says whether it failed, and may hold a call or a result that no message has."""
    messages = [
        {**each, "parts": [{**part} for part in each["parts"]]} if "parts" in each else each for each in messages
    ]
    parts = [part for message in messages for part in message.get("parts", ())]
    calls = [part for part in parts if part.get("type") == "tool_call"]
    unclaimed: dict[tuple[Any, Any], list[dict[str, Any]]] = {}
    for call in reversed(calls):
        for key in {(call.get("name"), call.get("id")), (call.get("name"), None)}:
            unclaimed.setdefault(key, []).append(call)
    answered = {part.get("id") for part in parts if part.get("type") == "tool_call_response"}
    missing = []
    for span, own in executed:
        name = own["gen_ai.tool.name"]
        waiting = unclaimed.get((name, own.get("gen_ai.tool.call.id"))) or unclaimed.get((name, None)) or []
        while waiting and "failed" in waiting[-1]:
            waiting.pop()
        call = waiting.pop() if waiting else {"name": name, "arguments": own.get("gen_ai.tool.call.arguments")}
        status = follow(span, "status.code") or follow(span, "status.status_code")
        call["failed"] = "error.type" in own or status in _FAILED
        if "type" not in call:
            missing.append({"role": "assistant", "tool_calls": [call]})
        if "type" not in call or call.get("id") not in answered:
            error = follow(span, "status.message") or follow(span, "status.description") or own.get("error.type")
            call["result"] = as_result(own.get("gen_ai.tool.call.result", error if call["failed"] else None))
    at = len(messages) - (bool(messages) and messages[-1].get("role") == "assistant")
    return [*messages[:at], *missing, *messages[at:]]
