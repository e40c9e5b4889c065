"""Conversations in OpenAI's form, written briefly."""

import json
from itertools import count

import judgec

_IDS = count()


def user(text):
    return [{"role": "user", "content": text}]


def says(text):
    return [{"role": "assistant", "content": text}]


def call(tool, result="ok", raw=None, **arguments):
    """A call, and its result unless that is None."""
    key = f"call_{next(_IDS)}"
    function = {"name": tool, "arguments": json.dumps(arguments) if raw is None else raw}
    sent = {"role": "assistant", "content": None, "tool_calls": [{"id": key, "type": "function", "function": function}]}
    return [sent, *[{"role": "tool", "tool_call_id": key, "content": result}] * (result is not None)]


def together(*calls):
    sent = {**calls[0][0], "tool_calls": [each[0]["tool_calls"][0] for each in calls]}
    return [sent, *(message for each in reversed(calls) for message in each[1:])]


def judged(judge, messages, turns="last", **fields):
    (result,) = judgec.run(judge, [{"messages": messages, **fields}], turns=turns).results
    return result
