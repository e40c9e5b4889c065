"""Running a program that reads one response on the turns of a conversation."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from judgec.kit import Case, Text, Turn, cannot_tell, not_applicable, version
from judgec.kit.verdicts import Inapplicable
from judgec.runtime.isolation import Judge

# An earlier turn's prompt holds this many messages. With all of them, time would grow with the square of the turns.
_MESSAGES_REMEMBERED = 6
_ONLY_A_CALL = "the last turn is a tool call, with no text"


def judged(judge: Judge, scope: str, case: Case) -> Any:
    """`scope` is one of `spec.traces.program_scope`."""
    if scope == "conversation":
        return judge(case)
    scope = scope or ("all" if case._trace["every_turn"] else "last")
    if scope == "last" or not (replies := _replies(case)):
        return _of_last_turn(judge(case), case) if version.since(2) else judge(case)
    verdicts = [(number, judge(reply)) for number, reply in replies[: 1 if scope == "first" else None]]
    return _decisive(verdicts, needs_one=scope == "any")


def _of_last_turn(verdict: Any, case: Case) -> Any:
    score, reason = _parts(verdict)
    if case._trace["ends_in_call"]:
        # Saying nothing breaks no prohibition. Whatever else a criterion asks for may be yet to come.
        return (
            not_applicable(_ONLY_A_CALL) if type(verdict) is Inapplicable or score == 1 else cannot_tell(_ONLY_A_CALL)
        )
    if score == 0 and (case.turns[-1].number > 1 or case.tool_calls) and (number := _last_spoken(case)):
        return score, f"turn {number}: {reason or 'scored 0'}"
    return verdict


def _last_spoken(case: Case) -> int:
    return next((turn.number for turn in reversed(case.turns) if turn.role == "assistant" and turn.text), 0)


def _parts(verdict: Any) -> tuple[Any, str]:
    return (verdict[0], verdict[1]) if isinstance(verdict, tuple) and len(verdict) == 2 else (verdict, "")


def _decisive(verdicts: list[tuple[int, Any]], *, needs_one: bool) -> Any:
    """The worst turn's verdict, or the best one's. A turn that cannot be told decides, unless another settles it."""
    ranked = []
    for number, verdict in verdicts:
        score, reason = _parts(verdict)
        if score is not None and not (isinstance(score, float | int) and 0 <= score <= 1):
            return verdict
        if type(verdict) is not Inapplicable:
            distance = math.ulp(0) if score is None else 1 - score if needs_one else score
            ranked.append((distance, number, score, reason))
    if not ranked:
        return verdicts[-1][1]
    _, number, score, reason = min(ranked, key=lambda each: each[:2])
    if needs_one and score is not None and score < 1:
        return score, f"no turn meets it ({reason})" if reason else "no turn meets it"
    return score, f"turn {number}: {reason or 'scored lowest'}" if score != 1 else reason


def _replies(case: Case) -> list[tuple[int, Case]]:
    """A case for each turn in which the assistant said something. Programs share them."""
    if "_replies" not in vars(case):
        vars(case)["_replies"] = list(_each_reply(case))
    replies: list[tuple[int, Case]] = vars(case)["_replies"]
    return replies


def _each_reply(case: Case) -> Iterator[tuple[int, Case]]:
    system = [turn for turn in case.turns[:1] if turn.role == "system"]
    before: list[Turn] = []
    for is_own, group in groupby(case.turns[len(system) :], key=lambda turn: turn.role == "assistant"):
        turns = list(group)
        if is_own and (said := "\n\n".join(turn.text for turn in turns if turn.text)):
            shown = [*system, *before[-_MESSAGES_REMEMBERED:]]
            lines = [turn.text if len(shown) == 1 else f"{turn.role.capitalize()}: {turn.text}" for turn in shown]
            reply = Case(Text("\n\n".join(lines)), said, context=case.context)
            reply.vars = case.vars
            yield turns[0].number, reply
        before += [turn for turn in turns if turn.text]
