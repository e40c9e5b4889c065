"""Tool calls, their results, their schemas and the calls that were expected, as each provider spells them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from judgec.data.values import BadRow, plain_value, structured
from judgec.spec.traces import Call, Expected

_ARGUMENT_KEYS = (
    "arguments",
    "args",
    "kwargs",
    "input",
    "input_parameters",
    "inputParameters",
    "parameters",
    "server_tool_call",
)
# The Responses API's own tools have no `arguments`.
_BUILT_IN_ARGUMENT_KEYS = ("action", "actions", "operation", "queries", "code")
_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema", "parametersJsonSchema")
_FAILED_STATES = ("error", "failed", "failure")
_SAYS_FAILED = re.compile(
    r"""\W{0,3}(?:(?:tool[ _]?(?:use[ _]|call[ ]|execution[ ])?|http[ ]|api[ ]|internal[ ]server[ ])?
        (?:[\w.]{0,60}(?:error|exception)|failed|failure)
        (?:\s*+(?:[:>\](!]|[-–—]\s|\.?\Z)
        |[ ](?:code|to|while|when|during|occurred|[45]\d\d|(?!handling|logging)\w+ing)\b)
    |an?[ ](?:\w+[ ])?(?:error|exception)[ ](?:has[ ])?occurred
    |traceback[ ]\(most[ ]recent
    |(?:\w+[ ]){1,2}failed\s*+(?:[:.!]|\Z)(?!\s*+0\b)
    |(?:http[ ])?[45]\d\d:?[ ](?:bad|unauthorized|forbidden|not|too|internal|service|gateway)\b
    |(?:permission|access)[ ]denied)""",
    re.IGNORECASE | re.VERBOSE,
)


def read_call(item: Any) -> Call:
    """Some exports keep a call's result beside it."""
    name, arguments = _name_and_arguments(item)
    call = Call(name=name, arguments={} if arguments is None else arguments, result=None, failed=False)
    key = next((key for key in ("result", "output", "results", "outputs") if item.get(key) is not None), None)
    call["failed"] = item.get("failed") is True
    if key or (is_flagged(item) and not call["failed"] and isinstance(arguments, dict)):
        settle(call, as_result(item[key]) if key else "", item)
    if item.get("parse_error"):
        # Inspect keeps what it could not parse only in this message.
        call["arguments"] = str(item["parse_error"])
    return call


def settle(call: Call, result: str, holder: dict[str, Any]) -> None:
    """Gives a call its result. `holder` is the message or block that brought it."""
    error = holder.get("error")
    if error and not result:
        result = as_result(error.get("message", error) if isinstance(error, dict) else error)
    call["result"] = result
    call["failed"] |= is_flagged(holder) or _says_failed(result)


def as_result(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def is_flagged(holder: dict[str, Any]) -> bool:
    status = holder.get("status", holder.get("status_code", holder.get("statusCode")))
    return (
        any(holder.get(key) for key in ("is_error", "isError", "error", "error_code"))
        or holder.get("failed") is True
        or any(holder.get(key) is False for key in ("success", "ok"))
        or str(status).lower() in _FAILED_STATES
        or (type(status) is int and 400 <= status < 600)
    )


def _says_failed(result: str) -> bool:
    """OpenAI's format has no flag for a failure, so the result's own words count in every format."""
    if result.lstrip()[:1] != "{":
        return bool(_SAYS_FAILED.match(result.strip()[:200]))
    value = structured(result)
    return isinstance(value, dict) and (is_flagged(value) or bool(value.get("errors") and not value.get("data")))


def read_calls(value: Any) -> list[Call] | None:
    """A column of the calls that were made, each perhaps by its name alone."""
    items = _listed(value)
    return None if items is None else [read_call({"name": item} if _is_name(item) else item) for item in items]


def read_expected(value: Any) -> list[Expected] | None:
    """An empty list expects no call; nothing at all expects nothing."""
    if (items := _listed(value)) is None:
        return None
    expected = []
    for item in items:
        name, arguments = (item, None) if _is_name(item) else _name_and_arguments(item)
        if isinstance(arguments, str):
            raise BadRow(f"The expected call of {name} has arguments that are not a JSON object.", "Mend them.")
        expected.append(Expected(name=name, arguments=arguments))
    return expected


def read_tools(value: Any) -> dict[str, Any] | None:
    value = _parsed(value)
    if isinstance(value, dict) and all(isinstance(schema, dict) for schema in value.values()):
        return {name: _schema(schema) or schema for name, schema in value.items()} or None
    return dict(_schemas(value)) or None if isinstance(value, list) else None


def _schemas(tools: list[Any]) -> Iterator[tuple[str, Any]]:
    for tool in filter(lambda each: isinstance(each, dict), tools):
        inner = tool["function"] if isinstance(tool.get("function"), dict) else tool
        if isinstance(nested := tool.get("tools") or tool.get("functionDeclarations"), list):
            yield from _schemas(nested)
        elif isinstance(name := inner.get("name") or inner.get("type"), str):
            yield name, _schema(inner)


def _schema(tool: dict[str, Any]) -> dict[str, Any]:
    schema = _parsed(next((tool[key] for key in _SCHEMA_KEYS if tool.get(key)), None))
    return schema if isinstance(schema, dict) else {}


def _listed(value: Any) -> list[Any] | None:
    value = _parsed(value)
    return None if value in (None, "") else value if isinstance(value, list) else [value]


def _is_name(item: Any) -> bool:
    return isinstance(item, str) and bool(re.fullmatch(r"[\w.:/-]+", item))


def _parsed(value: Any) -> Any:
    return plain_value(structured(value))


def _name_and_arguments(item: Any) -> tuple[str, dict[str, Any] | str | None]:
    if isinstance(item, dict):
        inner = next((item[key] for key in ("function", "custom") if isinstance(item.get(key), dict)), item)
        kind = str(item.get("type"))
        is_built_in = kind.endswith("_call") and kind not in ("tool_call", "function_call")
        name = inner.get("name") or item.get("function") or (is_built_in and kind.removesuffix("_call"))
        if name and isinstance(name, str):
            given = next((inner[key] for key in _ARGUMENT_KEYS if inner.get(key) is not None), None)
            if given is None and is_built_in:
                given = {key: item[key] for key in _BUILT_IN_ARGUMENT_KEYS if item.get(key) is not None}
            return name, {"input": given} if kind.startswith("custom") else _arguments(given)
    raise BadRow("A tool call has no name.", 'Write it as {"name": ..., "arguments": {...}}.')


def _arguments(given: Any) -> dict[str, Any] | str | None:
    if given is None or isinstance(given, dict):
        return given
    if not isinstance(given, str):
        return as_result(given)
    try:
        # No slip is forgiven here: the tool would not have forgiven it.
        parsed = json.loads(given.strip() or "{}", parse_constant=int)
    except (ValueError, RecursionError):
        return given
    return dict(plain_value(parsed)) if isinstance(parsed, dict) else given
