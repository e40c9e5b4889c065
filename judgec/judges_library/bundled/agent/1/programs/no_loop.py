"""The agent does not make the same call, with the same result, or give the same reply, three times over."""

import json

from judgec.kit import Case, Verdict, cannot_tell
from judgec.kit.actions import only_reads

TIMES = 3


def judge(case: Case) -> Verdict:
    if not case.has_messages:
        return cannot_tell("the row does not record its tool calls, in `messages` or `tool_calls`")
    seen, writes = {}, set()
    for call in case.tool_calls:
        asked = call.name, call.malformed or json.dumps(call.arguments, sort_keys=True, default=dict)
        if not call.failed and not only_reads(call.name) and asked not in writes:
            # Something has changed, so it is worth looking again.
            seen = {}
            writes.add(asked)
        # A user may ask for the same thing again, but no new request mends a call that keeps failing.
        key = (asked, "failed") if call.failed else (asked, call.result, call.turn)
        seen[key] = seen.get(key, 0) + 1
        if seen[key] >= TIMES:
            return 0.0, call.fault(f"the same call, with the same result, {TIMES} times")
    replies = [turn for turn in case.turns if turn.role == "assistant" and turn.text and not turn.tool_calls]
    for at in range(TIMES - 1, len(replies)):
        same = len({turn.text.lowered for turn in replies[at - TIMES + 1 : at + 1]}) == 1
        if same and replies[at].text.word_count > 3:
            return 0.0, f"turn {replies[at].number}: the same reply {TIMES} times in a row"
    return 1.0
