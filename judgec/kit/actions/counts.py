"""Which tools are called, how often, and how that goes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from judgec.kit.actions.base import ANY, ActionRule, Breach, Tools, at_the_end, comparable, worst
from judgec.kit.case import Case
from judgec.kit.conversation import ToolCall


@dataclass(frozen=True, repr=False)
class Calls(ActionRule):
    """There are from `least` to `most` such calls."""

    tools: Tools = ANY
    least: int = 0
    most: int | None = None

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        picked = list(filter(self.tools.picks, calls))
        sure = [call for call in picked if call.result is not None or not self.tools.successful]
        if self.most is not None and len(sure) > self.most:
            return 0.0, sure[self.most].fault(
                f"{len(sure)} calls, of at most {self.most}" if self.most else "not allowed"
            )
        if len(picked) < self.least:
            kind = "successful call" if self.tools.successful else "call"
            count = f"only {len(picked)} of {self.least} {kind}s" if picked else f"no {kind}"
            return at_the_end(calls, case, f"{count} of {self.tools}")
        if len(sure) < self.least or (self.most is not None and len(picked) > self.most):
            return None, next(call for call in picked if call.result is None).fault("it has no result")
        return None


@dataclass(frozen=True, repr=False)
class NoFailure(ActionRule):
    """No more than `most` such calls fail."""

    tools: Tools = ANY
    most: int = 0

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        picked = list(filter(self.tools.picks, calls))
        failed = [call for call in picked if call.failed or call.malformed]
        if len(failed) > self.most:
            call = failed[self.most]
            return 0.0, call.fault(f"it failed ({(call.result or call.malformed or 'with no message')[:160]})")
        unknown = [call for call in picked if call.result is None and not call.failed and not call.malformed]
        return (None, unknown[0].fault("it has no result")) if len(failed) + len(unknown) > self.most else None


@dataclass(frozen=True, repr=False)
class NoRepeat(ActionRule):
    """No call has the tool and arguments of an earlier one; with `in_a_row`, of the one just before."""

    tools: Tools = ANY
    in_a_row: bool = False

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        earlier: dict[Any, int] = {}
        for call in filter(self.tools.picks, calls):
            key = call.name, call.malformed, comparable(call.arguments)
            if key in earlier and (not self.in_a_row or earlier[key] == call.number - 1):
                return 0.0, call.fault(f"it repeats call {earlier[key]}")
            earlier[key] = call.number
        return None


@dataclass(frozen=True, repr=False)
class OneAtATime(ActionRule):
    """No calls are sent together."""

    def _breach(self, calls: Sequence[ToolCall], case: Case) -> Breach:
        together = ((first, then) for first, then in pairwise(calls) if first.step == then.step)
        return worst([(0.0, then.fault(f"sent together with {first.name}")) for first, then in together])
