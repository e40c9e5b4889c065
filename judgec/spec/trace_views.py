"""A conversation as people and models are shown it. What is left out to make it fit is always marked."""

import json
from collections.abc import Collection
from typing import Any

from judgec.spec.traces import Trace

Entry = dict[str, Any]

LEFT_OUT = "left out ...]"

_TEXTS = ("text", "arguments", "result")
_SHORTEST_TEXT, _CHARS_PER_ENTRY = 200, 60


def entries(trace: Trace, most_chars: int, *, marked: Collection[tuple[int, int]] = ()) -> list[Entry]:
    """One entry for each message and each call. The longest texts are cut first, and then entries go from the middle.
    Those that are `marked`, as (turn, call) with call 0 for a turn's text, always stay."""
    found = _whole(trace)
    sizes = sorted(len(entry[key]) for entry in found for key in _TEXTS if entry.get(key))
    room, longest = most_chars - _CHARS_PER_ENTRY * len(found), None
    for at, size in enumerate(sizes):
        if size * (len(sizes) - at) > room:
            longest = max(_SHORTEST_TEXT, room // (len(sizes) - at))
            break
        room -= size
    if longest is None:
        return found
    found = [{key: _cut(value, longest) if key in _TEXTS else value for key, value in each.items()} for each in found]
    return _both_ends(found, most_chars, marked) if longest == _SHORTEST_TEXT else found


def as_lines(trace: Trace, most_chars: int) -> str:
    """A line of JSON for each entry, so that no text inside a message can pass for another."""
    lines = (json.dumps(entry, ensure_ascii=False).replace("</", "<\\/") for entry in entries(trace, most_chars))
    # These end a line too, and JSON leaves them as they are.
    return "\n".join(lines).translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})


def _whole(trace: Trace) -> list[Entry]:
    found: list[Entry] = []
    count = 0
    for turn, step in trace.numbered():
        calls = step.get("tool_calls", ())
        if step["content"] or not calls:
            found.append({"turn": turn, "role": step["role"], "text": step["content"]})
        for at, call in enumerate(calls):
            count += 1
            given = call["arguments"]
            arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False, default=str)
            entry = {"turn": turn, "call": count, "tool": call["name"][:_SHORTEST_TEXT], "arguments": arguments}
            flags = {"failed": call["failed"], "sent with the call before": at > 0}
            found.append(entry | {"result": call["result"]} | {name: True for name, is_so in flags.items() if is_so})
    return found


def _cut(text: str | None, most: int) -> str | None:
    if text is None or len(text) <= most + len(LEFT_OUT) * 3:
        return text
    head, tail = most * 2 // 3, most // 3
    return f"{text[:head]} [... {len(text) - head - tail:,} characters {LEFT_OUT} {text[-tail:]}"


def _both_ends(found: list[Entry], room: int, marked: Collection[tuple[int, int]]) -> list[Entry]:
    kept = {at for at, each in enumerate(found) if (each["turn"], each.get("call", 0)) in marked}
    for at in sorted(range(len(found)), key=lambda at: min(2 * at, len(found) - 1 - at)):
        room -= _CHARS_PER_ENTRY + sum(len(found[at].get(key) or "") for key in _TEXTS)
        if room < 0:
            break
        kept.add(at)
    shown, last = [], -1
    for at in (*sorted(kept), len(found)):
        if at > last + 1:
            shown.append({"gap": f"[... {at - last - 1:,} messages and calls {LEFT_OUT}"})
        shown += found[at : at + 1]
        last = at
    return shown
