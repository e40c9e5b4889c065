"""The order of calls. Calls that are sent together have none: neither can use the other's result."""

from collections.abc import Sequence
from dataclasses import dataclass

from judgec.kit.actions.base import ActionRule, Breach, Tools, at_the_end
from judgec.kit.case import Case
from judgec.kit.conversation import ToolCall


@dataclass(frozen=True, repr=False)
class Before(ActionRule):
    """If `then` is called, `first` was called before it."""

    first: Tools
    then: Tools

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        later = next((call for call in calls if self.then.picks(call) and not self.first.has_name(call.name)), None)
        if later is None:
            return None
        earlier = [call for call in calls if self.first.picks(call) and call.step <= later.step]
        if not earlier:
            return 0.0, later.fault(f"no {'successful ' * self.first.successful}call of {self.first} came before it")
        if earlier[0].step == later.step:
            return 0.0, later.fault(f"sent together with {earlier[0].name}, without waiting for its result")
        if self.first.successful and all(call.result is None for call in earlier):
            return None, earlier[0].fault("it has no result")
        return None


@dataclass(frozen=True, repr=False)
class FollowedBy(ActionRule):
    """If `first` is called, `then` is called after the last such call."""

    first: Tools
    then: Tools

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        last = next(filter(self.first.picks, reversed(calls)), None)
        if last is None or any(call.step > last.step and self.then.picks(call) for call in calls):
            return None
        return 0.0, last.fault(f"no call of {self.then} came after it")


@dataclass(frozen=True, repr=False)
class NeverAfter(ActionRule):
    """Once `first` is called, `then` is not."""

    first: Tools
    then: Tools

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        start = next(filter(self.first.picks, calls), None)
        later = next((call for call in calls if start and call.step > start.step and self.then.picks(call)), None)
        return (0.0, later.fault(f"it came after {self.first}")) if later else None


@dataclass(frozen=True, repr=False)
class InOrder(ActionRule):
    """Each of `steps` is called, in this order, with any other calls between."""

    steps: tuple[Tools, ...]

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        reached = None
        for tools in self.steps:
            found = next(
                (call for call in calls if tools.picks(call) and (not reached or call.step > reached.step)), None
            )
            if found is None:
                return at_the_end(calls, case, f"no call of {tools}" + (f" after {reached.name}" if reached else ""))
            reached = found
        return None


@dataclass(frozen=True, repr=False)
class Position(ActionRule):
    """The first call, or with `last` the last one, is of these tools."""

    tools: Tools
    last: bool = False

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        if not calls:
            return at_the_end(calls, case, f"no call of {self.tools}")
        call = calls[-1] if self.last else calls[0]
        place = "last" if self.last else "first"
        return None if self.tools.picks(call) else (0.0, call.fault(f"the {place} call should be of {self.tools}"))
