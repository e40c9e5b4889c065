"""What a server's error means: the failure of one call, or a fault that would fail them all."""

import json
import re

from judgec.llm.messages import Reply, error_text
from judgec.spec.errors import JudgecError

_TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long|maximum number of tokens|too many tokens")
# Larger than a whole minute's allowance, so no wait would help.
_OVER_ANY_RATE = re.compile(r"request too large|reduce (your|the) (message size|prompt length)")
_LIMIT_AND_SIZE = re.compile(r"limit:? (\d{1,15}),(?: used:? \d+,)? requested:? ~?(\d{1,15})")
_FILTERED = re.compile(r"content[ _](filter|policy|management)|moderation")
_NO_CREDIT = re.compile(r"insufficient[ _](quota|credit|balance)|credit balance|billing[ _]hard[ _]limit")
_BAD_KEY = re.compile(r"invalid[ _]api[ _]key|api key not valid")
_NO_MODEL = re.compile(r"model_not_found|not a valid model|invalid model|\bmodel\b.{0,100}(not found|does not exist)")


def is_rate_limit(status: int, body: str) -> bool:
    """Whether the same call could succeed after a wait."""
    return status == 429 and not _NO_CREDIT.search(body.lower()) and not _is_too_long(status, body.lower())


def is_passing(status: int, body: str) -> bool:
    """Whether the server's own trouble, other than a rate limit, failed the call."""
    return (status in (408, 409) or status >= 500) and failure_of_call(status, body).failure == "server error"


def _is_too_long(status: int, body: str) -> bool:
    if status != 429:
        return status == 413 or bool(_TOO_LONG.search(body))
    sizes = _LIMIT_AND_SIZE.search(body)
    return int(sizes[2]) > int(sizes[1]) if sizes else bool(_OVER_ANY_RATE.search(body))


def failure_of_call(status: int, body: str) -> Reply:
    """The error as the failure of a single call."""
    if _is_too_long(status, body.lower()):
        return Reply(failure="prompt too long", detail=_said(body))
    if status != 429 and _FILTERED.search(body.lower()):
        return Reply(failure="filtered", detail=_said(body))
    return Reply(failure="server error", detail=_said(body) + (f" (HTTP {status})" if status >= 300 else ""))


def reply_to_error(status: int, body: str, server: str, model: str) -> Reply:
    """The failure of this call. Raises instead when no other call could do better."""
    reply, lowered = failure_of_call(status, body), body.lower()
    if reply.failure != "server error":
        return reply
    if status == 401 or _BAD_KEY.search(lowered):
        fault, remedy = "rejected the API key", "Set OPENAI_API_KEY to a key for this server."
    elif status == 402 or _NO_CREDIT.search(lowered):
        fault, remedy = "says that the account has no credit", "Add credit, then run the same command again."
    elif status == 403:
        fault, remedy = f"does not allow this key to use {model}", "Check the key's permissions, project and region."
    elif status != 429 and _NO_MODEL.search(lowered):
        fault, remedy = f"has no model named {model}", "Check --model against the server's list of models."
    elif status in (404, 405):
        fault, remedy = "has no such endpoint or model", "Check --base-url, which usually ends in /v1, and --model."
    elif status == 429:
        fault = "is still limiting the rate of calls after retries"
        remedy = "Finished calls are kept. Wait, then run the same command with a lower --concurrency."
    else:
        return reply
    raise JudgecError(f"{server} {fault}: {reply.detail}.", remedy)


def _said(body: str) -> str:
    try:
        return error_text(json.loads(body))
    except (ValueError, RecursionError):
        return "it sent a web page" if body.lstrip().startswith("<") else error_text(body) or "it gave no reason"
