"""A model behind any OpenAI-compatible chat completions endpoint."""

import json
import os
import queue
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from judgec.llm.budget import Budget
from judgec.llm.faults import is_passing, is_rate_limit, reply_to_error
from judgec.llm.live import LiveModel
from judgec.llm.messages import Reply, Request, read_completion
from judgec.llm.model import Settings
from judgec.llm.pacing import SharedPause, asked_wait, back_off
from judgec.llm.parameters import Parameters
from judgec.spec.errors import JudgecError

if TYPE_CHECKING:
    from openai import OpenAI

_OPENAI_URL = "https://api.openai.com/v1"
_CONNECT_SECONDS = 10
# One bad call costs its own row; this many in a row mean that the server is at fault.
_FAULTS_IN_A_ROW = 8


class _Answer(NamedTuple):
    status: int
    text: str
    asked_wait: float | None = None


class ServerModel(LiveModel):
    def __init__(self, name: str, settings: Settings, budget: Budget) -> None:
        self._url = (settings.base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI_URL).strip()
        self._where = _without_credentials(self._url)
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        self._client: OpenAI | None = None
        self._parameters = Parameters(name, settings)
        self._pause = SharedPause(settings.retries)
        self._has_answered = False
        # llama.cpp and vLLM name a model by its path on the server.
        path = PureWindowsPath(name)
        super().__init__(path.name if path.root else name, f"{self._where} {name}", settings, budget)

    def _call(self, requests: list[Request]) -> Iterator[tuple[Request, Reply]]:
        client = self._connect()
        waiting = deque(requests)
        arrived: queue.Queue[tuple[Request, Reply | Exception]] = queue.Queue()
        fatal: Exception | None = None
        faults: list[Reply] = []
        in_flight = 0
        while True:
            while waiting and not fatal and in_flight < self.settings.concurrency and self.budget.admit(waiting[0]):
                # Daemon threads, so that Ctrl-C does not wait for slow calls.
                threading.Thread(target=self._work, args=(client, waiting.popleft(), arrived), daemon=True).start()
                in_flight += 1
            if not in_flight:
                break
            request, outcome = arrived.get()
            in_flight -= 1
            if isinstance(outcome, Exception):
                # Calls in flight are paid for, so they are left to reach the cache.
                fatal = fatal or outcome
                continue
            if outcome.failure in ("server error", "timeout"):
                faults.append(outcome)
                if len(faults) >= _FAULTS_IN_A_ROW:
                    fatal = fatal or self._keeps_failing(outcome)
            else:
                faults, self._has_answered = [], True
            yield request, outcome
        if fatal:
            raise fatal
        if faults and not self._has_answered and not self.usage.cached:
            raise self._keeps_failing(faults[-1])

    def _work(self, client: "OpenAI", request: Request, arrived: "queue.Queue[tuple[Request, Any]]") -> None:
        outcome: Reply | Exception
        try:
            reply = self._complete(client, request)
            outcome = replace(reply, detail=self._redact(reply.detail))
            self._keep(request, outcome)
        except JudgecError as error:
            outcome = JudgecError(self._redact(error.message), error.remedy)
        except Exception as error:  # Raised again in the asking thread.
            outcome = error
        self.budget.release(request)
        arrived.put((request, outcome))

    def _connect(self) -> "OpenAI":
        if self._client is None:
            if not self._key and self._where == _OPENAI_URL:
                raise JudgecError(
                    f"There is no API key for {self.name}.",
                    "Set OPENAI_API_KEY, or give --base-url for another server, or use hf:NAME or files:DIR.",
                )
            if not (self._key.isascii() and self._key.isprintable()):
                raise JudgecError("OPENAI_API_KEY holds characters that no key has.", "Copy the key again.")
            import openai

            timeout, url = self.settings.timeout, urlsplit(self._url)
            self._client = openai.OpenAI(
                # Local servers need no key, but the client insists on one.
                api_key=self._key or "none",
                base_url=url._replace(query="", fragment="").geturl(),
                default_query=dict(parse_qsl(url.query, keep_blank_values=True)),
                timeout=openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
                # The client's own retries cannot share a pause, or tell a rate limit from a row that is too large.
                max_retries=0,
            )
        return self._client

    def _complete(self, client: "OpenAI", request: Request) -> Reply:
        retries = 0
        while True:
            body, sent_at = self._parameters.body(request), self._pause.sit_out()
            answer = _post(client, body, self.settings.timeout)
            if isinstance(answer, Exception):
                if retries == self.settings.retries or not back_off(retries, None):
                    return self._reply_to_silence(answer)
                retries += 1
            elif answer.status == 200:
                self._pause.answered()
                return self._read(answer.text)
            elif is_rate_limit(answer.status, answer.text):
                if not self._pause.limited(sent_at, answer.asked_wait):
                    break
            elif is_passing(answer.status, answer.text):
                if retries == self.settings.retries or not back_off(retries, answer.asked_wait):
                    break
                retries += 1
            elif answer.status not in (400, 422) or not self._parameters.drop_refused(body, answer.text):
                break
            self.budget.count_retry()
        return reply_to_error(answer.status, self._redact(answer.text), self._where, self.name)

    def _reply_to_silence(self, error: Exception) -> Reply:
        # The client wraps some of its transport's errors, and lets others through.
        cause = error.__cause__ if type(error).__name__.startswith("API") and error.__cause__ else error
        if type(cause).__name__ in ("TimeoutError", "ReadTimeout", "WriteTimeout"):
            return Reply(failure="timeout")
        if type(cause).__name__ in ("ReadError", "WriteError", "RemoteProtocolError", "DecodingError"):
            return Reply(failure="server error", detail="it closed the connection")
        raise JudgecError(
            f"Cannot reach {self._where}: {cause}.", "Check that the server is running, and that --base-url is right."
        )

    def _read(self, text: str) -> Reply:
        if text.lstrip().startswith("<"):
            raise JudgecError(
                f"{self._where} answered with a web page, not with a chat completion.",
                "Check --base-url: it usually ends in /v1. A proxy's sign-in page looks like this too.",
            )
        if (body := _json_object(text)) is None:
            return Reply(failure="server error", detail="its answer is not valid JSON")
        return read_completion(body)

    def _keeps_failing(self, last: Reply) -> JudgecError:
        return JudgecError(
            f"Calls to {self._where} keep failing: {last.problem.rstrip('.')}.",
            "Finished calls are kept. Check the server's log or status page, then run the same command again.",
        )

    def _redact(self, text: str) -> str:
        # A short key is a placeholder such as "x", and would blank out parts of words.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text


def _post(client: "OpenAI", body: dict[str, Any], timeout: float) -> _Answer | Exception:
    """One request. The client's own timeout starts again with every byte, so the deadline is kept from outside."""
    import openai

    deadline = time.monotonic() + timeout
    outcome: queue.Queue[_Answer | Exception] = queue.Queue()

    def exchange() -> None:
        try:
            with client.chat.completions.with_streaming_response.create(**body) as response:
                text = "".join(takewhile(lambda _: time.monotonic() < deadline, response.iter_text()))
            outcome.put(_Answer(_status_within(text), text) if time.monotonic() < deadline else TimeoutError())
        except openai.APIStatusError as error:
            outcome.put(_Answer(error.status_code, error.response.text, asked_wait(error.response.headers)))
        except Exception as error:
            outcome.put(error)

    threading.Thread(target=exchange, daemon=True).start()
    try:
        return outcome.get(timeout=min(timeout, threading.TIMEOUT_MAX))
    except queue.Empty:
        return TimeoutError()


def _status_within(text: str) -> int:
    """Gateways send a failure with status 200 once they have begun to answer."""
    body = _json_object(text) or {}
    if body.get("choices") or not (error := body.get("error")):
        return 200
    code = error.get("code") if isinstance(error, dict) else None
    return code if isinstance(code, int) and code != 200 else 0


def _json_object(text: str) -> dict[str, Any] | None:
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return body if isinstance(body, dict) else None


def _without_credentials(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise JudgecError("The base URL is not a web address.", "Write it like http://127.0.0.1:8080/v1.")
    if parts.path.rstrip("/").endswith("/chat/completions"):
        raise JudgecError("The base URL names the endpoint itself.", "Leave /chat/completions off its end.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
