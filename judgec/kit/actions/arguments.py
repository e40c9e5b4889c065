"""What calls are given."""

import json
import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from judgec.kit.actions.base import ANY, ActionRule, Breach, Tools, at_the_end, shown, worst
from judgec.kit.case import Case
from judgec.kit.conversation import ToolCall
from judgec.kit.lazy import Schemas, pattern

_BOUNDS = {"at most": operator.le, "under": operator.lt, "at least": operator.ge, "over": operator.gt}
_MALFORMED = "its arguments are not a JSON object"


@dataclass(frozen=True, repr=False)
class Argument(ActionRule):
    """In each such call, the argument `name` (dotted, or at any depth) is "at most", "under", "at least" or "over"
    `value`, is "one of" or "none of" the values in it, or is "given". With `once`, one call must do so."""

    tools: Tools
    name: str
    relation: str
    value: Any = None
    once: bool = False

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        breaches = [self._in(call, case) for call in calls if self.tools.picks(call)]
        if self.once and not breaches:
            return at_the_end(calls, case, f"no call of {self.tools}")
        return None if self.once and None in breaches else worst(breaches)

    def _in(self, call: ToolCall, case: Case) -> Breach:
        if call.malformed:
            return 0.0, call.fault(_MALFORMED)
        values = list(_found(call.arguments, self.name.casefold().split(".")))
        if not values:
            if self.relation == "given" or (self.relation == "one of" and self.tools.names):
                return 0.0, call.fault(f"it has no {self.name}")
            # The tool's default may be past the bound.
            return (
                (None, call.fault(f"it has no {self.name}")) if self.relation in _BOUNDS and self.tools.names else None
            )
        wanted = [_filled(each, case) for each in (self.value if isinstance(self.value, tuple) else [self.value])]
        if self.relation == "given":
            return None
        if None in wanted:
            return None, f"the row lacks a variable that {self.name} is compared with"
        return worst([self._compared(call, value, wanted) for value in values])

    def _compared(self, call: ToolCall, value: Any, wanted: list[Any]) -> Breach:
        if self.relation in _BOUNDS:
            number, bound = _number(value), _number(wanted[0])
            if number is None or bound is None:
                return None, call.fault(f"{self.name} is {shown(value)}, which cannot be compared with {wanted[0]}")
            is_kept = _BOUNDS[self.relation](number, bound)
        else:
            is_kept = (_key(value) in map(_key, wanted)) == (self.relation == "one of")
        rule = f"{self.relation} {', '.join(map(str, wanted))}"
        return None if is_kept else (0.0, call.fault(f"{self.name} is {shown(value)}, and must be {rule}"))


def _found(value: Any, path: list[str]) -> Iterator[Any]:
    if isinstance(value, tuple):
        for item in value:
            yield from _found(item, path)
    elif not path:
        yield from [value] * (value is not None)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _found(item, path[1:] if key.casefold() == path[0] else path)


def _filled(value: Any, case: Case) -> Any:
    variable = pattern(r"\{\{\s*(\w+)\s*\}\}").fullmatch(value) if isinstance(value, str) else None
    return case.vars.get(variable[1]) if variable else value


def _number(value: Any) -> float | None:
    if isinstance(value, str):
        written = pattern(r"\s*[$€£]?(-?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,30})(?:\.\d{1,30})?)\s*").fullmatch(value)
        return float(written[1].replace(",", "")) if written else None
    return value if type(value) in (int, float) else None


def _key(value: Any) -> Any:
    return str(value).casefold() if (number := _number(value)) is None else number


@dataclass(frozen=True, repr=False)
class ValidArguments(ActionRule):
    """Each such call's arguments are a JSON object. With `schema`, they also fit its schema in the row's `tools`."""

    tools: Tools = ANY
    schema: bool = True

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        schemas = case._trace.get("tools")
        return worst([self._in(call, schemas) for call in calls if self.tools.picks(call)])

    def _in(self, call: ToolCall, schemas: Mapping[str, Any] | None) -> Breach:
        if call.malformed:
            return 0.0, call.fault(_MALFORMED)
        if not self.schema:
            return None
        if schemas is None:
            return None, "the row has no `tools`, which hold the schemas"
        if call.name not in schemas:
            return 0.0, call.fault("the row's `tools` have no such tool")
        try:
            plain = json.loads(json.dumps(call.arguments, default=dict))
            fault = Schemas.load().schema_fault(json.dumps(schemas[call.name]), plain)
        except ValueError as error:
            return None, call.fault(str(error))
        return (0.0, call.fault(fault)) if fault else None
