"""Every identifier and amount, in arguments and replies, came from the user, the context or a tool."""

from judgec.kit import Case, Verdict, cannot_tell
from judgec.kit.actions import invented_values


def judge(case: Case) -> Verdict:
    if not case.has_messages:
        return cannot_tell("the row does not record its tool calls, in `messages` or `tool_calls`")
    invented = invented_values(case)
    if not invented:
        return 1.0
    for call in case.tool_calls:
        if call.result is None and any(turn.role == "assistant" for turn in case.turns[call.step + 1 :]):
            return cannot_tell(call.fault("it has no result, which may have held a value that is used later"))
    return 0.0, invented[0] + (f", and {len(invented) - 1} more" if len(invented) > 1 else "")
