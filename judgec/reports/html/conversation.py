"""A conversation on a page, with the calls and replies that a judge found at fault."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from judgec.reports.html.page import visible
from judgec.spec.rows import CaseInput
from judgec.spec.trace_views import entries
from judgec.spec.traces import PLACE

_MOST_MARKED = 20


def conversation_of(case: CaseInput, most_chars: int, faults: Iterable[str] = ()) -> list[dict[str, Any]]:
    """A title, texts and faults for each message or call; nothing if a prompt and a response say it all."""
    trace = case.trace
    if not trace or not (trace.is_more_than_text or len(trace.said) > 1):
        return []
    by_place: dict[tuple[int, int], list[str]] = defaultdict(list)
    for fault in list(faults)[:_MOST_MARKED]:
        if place := PLACE.match(fault):
            by_place[int(place[1]), int(place[2] or 0)].append(visible(fault[place.end() :]))
    shown = entries(trace, most_chars, marked=by_place)
    # A fault of a whole turn is set at the turn's last text, or else at its last call.
    ends = {each["turn"]: each for each in shown if "call" in each}
    ends |= {each["turn"]: each for each in shown if each.get("role") == "assistant"}
    lines = []
    for each in shown:
        own = by_place[each["turn"], each["call"]] if "call" in each else []
        of_turn = by_place[each["turn"], 0] if ends.get(each.get("turn")) is each else []
        lines.append({**_line(each), "faults": own + of_turn})
    return lines


def _line(entry: dict[str, Any]) -> dict[str, Any]:
    if "gap" in entry:
        return {"kind": "gap", "title": "", "text": entry["gap"], "result": None}
    if "call" not in entry:
        title = entry["role"] if entry["role"] == "system" else f"{entry['role']}, turn {entry['turn']}"
        return {"kind": entry["role"], "title": title, "text": visible(entry["text"]), "result": None}
    result = "(no result)" if entry["result"] is None else visible(entry["result"])
    title = f"call {entry['call']}" + ", failed" * entry.get("failed", False)
    return {"kind": "call", "title": title, "text": visible(f"{entry['tool']} {entry['arguments']}"), "result": result}
