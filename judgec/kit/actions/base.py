"""What every rule about calls shares."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from fnmatch import fnmatchcase
from itertools import groupby
from typing import Any, TypeAlias

from judgec.kit.case import Case
from judgec.kit.conversation import ToolCall
from judgec.kit.lazy import pattern
from judgec.kit.verdicts import Verdict, cannot_tell

# None if the rule is kept.
Breach: TypeAlias = tuple[float | None, str] | None

_READING = frozenset(
    """get list search find lookup look read fetch retrieve query check view show describe count calculate calc compute
    think browse inspect verify validate""".split()  # noqa: SIM905
)
_WRITING = frozenset(
    """add book cancel change charge create delete edit insert modify pay post put refund remove replace reset run save
    send set transfer update write in out""".split()  # noqa: SIM905
)
_SHOWN_CHARS = 120


class _AsSource:
    def __repr__(self) -> str:
        """As a program would write it."""
        parts: list[str] = []
        by_position = True
        for each in sorted(fields(self), key=lambda each: bool(each.kw_only)):  # type: ignore[arg-type]
            value = getattr(self, each.name)
            is_given = each.default is MISSING or value != each.default
            by_position = by_position and (each.default is MISSING or (is_given and each.name in ("tools", "names")))
            parts += [("" if by_position else f"{each.name}=") + repr(value)] * is_given
        return f"{type(self).__name__}({', '.join(parts)})"


@dataclass(frozen=True, repr=False)
class Tools(_AsSource):
    """Picks calls by their tools' `names`, in which `*` is any text; with none, all calls. `others` picks those of
    every other tool, and `successful` leaves out the failed."""

    names: tuple[str, ...] = ()
    others: bool = False
    successful: bool = False

    def has_name(self, name: str) -> bool:
        is_named = any(fnmatchcase(name.casefold(), each.casefold()) for each in self.names)
        return not self.names or is_named != self.others

    def picks(self, call: ToolCall) -> bool:
        return self.has_name(call.name) and not (self.successful and call.failed)

    def __str__(self) -> str:
        return "any tool but " * self.others + (" or ".join(self.names) or "any tool")


ANY = Tools()


@dataclass(frozen=True, repr=False)
class ActionRule(_AsSource):
    """A rule holds over the whole conversation, unless `turns` is "first", "last" or "each"."""

    turns: str = field(default="", kw_only=True)

    def check(self, case: Case) -> Verdict:
        """1.0, or 0.0 with the call that breaks the rule; `cannot_tell` for a row that does not record its calls."""
        if not case.has_messages:
            return cannot_tell("the row does not record its tool calls, in `messages` or `tool_calls`")
        if not self.turns:
            return self._breach(case.tool_calls, case) or 1.0
        own = groupby((turn for turn in case.turns if turn.role == "assistant"), key=lambda turn: turn.number)
        turns = [(number, [call for step in steps for call in step.tool_calls]) for number, steps in own]
        breaches = [
            (breach[0], breach[1] if breach[1].startswith("turn ") else f"turn {number}: {breach[1]}")
            for number, calls in {"first": turns[:1], "last": turns[-1:], "each": turns}[self.turns]
            if (breach := self._breach(calls, case))
        ]
        return worst(breaches) or 1.0

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        raise NotImplementedError


def worst(breaches: Sequence[Breach]) -> Breach:
    """The first certain breach, or else the first doubt."""
    return min(filter(None, breaches), key=lambda each: each[0] is None, default=None)


def at_the_end(calls: Sequence[ToolCall], case: Case, what: str) -> Breach:
    """A breach by something that was never done."""
    last = next((turn.number for turn in reversed(case.turns) if turn.role == "assistant"), 1)
    return 0.0, what if calls is not case.tool_calls else f"turn {last}: {what}"


def only_reads(name: str) -> bool:
    """Whether a tool's name says that it changes nothing, as `get_order` and `web_search` do."""
    words = set(map(str.lower, pattern(r"[A-Z]?[a-z]+|[A-Z]+").findall(name)))
    first = pattern(r"[A-Z]?[a-z]*").match(name)
    starts_so = bool(first and first[0].lower() in _READING) and not words & {"and", "or", "in", "out"}
    return starts_so or bool(words & _READING and not words & _WRITING)


def comparable(value: Any) -> Any:
    """A hashable form in which 1 equals 1.0 but not true, and a null argument equals a missing one."""
    if isinstance(value, Mapping):
        return frozenset((key, comparable(item)) for key, item in value.items() if item is not None)
    if isinstance(value, list | tuple):
        return tuple(map(comparable, value))
    return ("truth", value) if isinstance(value, bool) else value


def shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=dict)
    return text if len(text) <= _SHOWN_CHARS else f"{text[:_SHOWN_CHARS]}..."
