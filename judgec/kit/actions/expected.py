"""Comparing the calls that were made with those that the row expects."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

from judgec.kit.actions.base import ANY, ActionRule, Breach, Tools, at_the_end, comparable, only_reads, shown
from judgec.kit.case import Case
from judgec.kit.conversation import ToolCall

Expected: TypeAlias = Mapping[str, Any]

_ID_LISTS = ("_ids", "Ids")


@dataclass(frozen=True, repr=False)
class MatchesExpected(ActionRule):
    """Such calls match the row's `expected_calls` of the same tools. `how` is "exactly" (the same, in order),
    "any order", "subset" (no call is unexpected), "superset" (none is missing), "in order" (none is missing or out of
    order) or "but for reads" (any order, and extra calls that only read are free). Except for "exactly", an extra call
    that failed changed nothing, and is free. `arguments` are "equal", "included" in the call's, or "ignored".
    Except for "exactly", lists of ids (`item_ids`) may be in any order, if those of one length keep in step."""

    tools: Tools = ANY
    how: str = "any order"
    arguments: str = "equal"

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        if case.expected_calls is None:
            return None, "the row has no expected_calls"
        expected = [each for each in case.expected_calls if self.tools.has_name(each["name"])]
        made = list(filter(self.tools.picks, calls))
        extra, missing = (self._in_order if self.how in ("exactly", "in order") else self._paired)(made, expected)
        missing = [] if self.how == "subset" else missing
        for wanted in missing:
            if near := next((call for call in extra if call.name == wanted["name"]), None):
                return 0.0, near.fault(_difference(near, wanted) if not self._fits(near, wanted) else "out of order")
        if unwanted := [call for call in extra if not self._is_free(call)]:
            return 0.0, unwanted[0].fault(f"not expected here, with {shown(unwanted[0].arguments)}")
        if missing:
            given = "" if missing[0]["arguments"] is None else f" with {shown(missing[0]['arguments'])}"
            return at_the_end(calls, case, f"the expected call of {missing[0]['name']}{given} is missing")
        unknown = next((call for call in made if call.result is None), None) if self.tools.successful else None
        return (None, unknown.fault("it has no result")) if unknown else None

    def _is_free(self, extra: ToolCall) -> bool:
        if self.how in ("superset", "in order") or (self.how == "but for reads" and only_reads(extra.name)):
            return True
        return extra.failed and self.how != "exactly"

    def _key(self, arguments: Mapping[str, Any]) -> Any:
        ids = sorted(key for key, value in arguments.items() if key.endswith(_ID_LISTS) and isinstance(value, tuple))
        ordered = dict(arguments)
        for length in {len(arguments[key]) for key in ids if self.how != "exactly"}:
            keys = [key for key in ids if len(arguments[key]) == length]
            rows = sorted(zip(*(arguments[key] for key in keys), strict=True), key=repr)
            ordered |= {key: [row[at] for row in rows] for at, key in enumerate(keys)}
        return comparable(ordered)

    def _fits(self, call: ToolCall, wanted: Expected) -> bool:
        if call.name != wanted["name"] or wanted["arguments"] is None or self.arguments == "ignored":
            return bool(call.name == wanted["name"])
        given, needed = self._key(call.arguments), self._key(wanted["arguments"])
        return not call.malformed and bool(needed <= given if self.arguments == "included" else needed == given)

    def _paired(self, calls: list[ToolCall], expected: list[Expected]) -> tuple[list[ToolCall], list[Expected]]:
        """The calls and the expectations that find no partner. The most demanding choose first."""
        alike: dict[Any, list[ToolCall]] = defaultdict(list)
        for call in sorted(calls, key=lambda call: (not call.failed, -call.number)):
            alike[call.name].append(call)
            alike[call.name, self._key(call.arguments)].append(call)
        taken, missing = set[int](), []
        for wanted in sorted(
            expected, key=lambda each: -1 if each["arguments"] is None else len(each["arguments"]), reverse=True
        ):
            is_exact = self.arguments == "equal" and wanted["arguments"] is not None
            options = alike[(wanted["name"], self._key(wanted["arguments"])) if is_exact else wanted["name"]]
            while options and options[-1].number in taken:
                options.pop()
            found = next(
                (call for call in reversed(options) if call.number not in taken and self._fits(call, wanted)), None
            )
            if found:
                taken.add(found.number)
            else:
                missing.append(wanted)
        return [call for call in calls if call.number not in taken], missing

    def _in_order(self, calls: list[ToolCall], expected: list[Expected]) -> tuple[list[ToolCall], list[Expected]]:
        extra, reached = [], 0
        for _, together in groupby(calls, key=lambda call: call.step):
            left = list(together)
            while reached < len(expected) and (
                found := next((c for c in left if self._fits(c, expected[reached])), None)
            ):
                left.remove(found)
                reached += 1
            extra += left
        return extra, expected[reached : reached + 1]


def _difference(call: ToolCall, wanted: Expected) -> str:
    if call.malformed:
        return "its arguments are not a JSON object"
    given, needed = call.arguments, wanted["arguments"]
    name = next(key for key in (*needed, *given) if comparable(given.get(key)) != comparable(needed.get(key)))
    return f"{name} is {shown(given.get(name))}, where {shown(needed.get(name))} was expected"
