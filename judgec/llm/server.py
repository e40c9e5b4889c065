"""A model behind any OpenAI-compatible chat completions endpoint."""

import json
import os
import queue
import threading
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from judgec.llm.budget import Budget
from judgec.llm.faults import reply_to_error
from judgec.llm.live import LiveModel
from judgec.llm.messages import Reply, Request, read_completion
from judgec.llm.model import Settings
from judgec.spec.errors import JudgecError, JudgecWarning

if TYPE_CHECKING:
    from openai import OpenAI

_OPENAI_URL = "https://api.openai.com/v1"
_CONNECT_SECONDS = 10
# One bad call costs its own row; this many in a row mean that the server is at fault.
_FAULTS_IN_A_ROW = 8


class ServerModel(LiveModel):
    def __init__(self, name: str, settings: Settings, budget: Budget) -> None:
        self._url = (settings.base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI_URL).strip().rstrip("/")
        self._where = _without_credentials(self._url)
        self._model = name
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        self._client: OpenAI | None = None
        self._token_field: str = settings.token_field
        self._sends_temperature = True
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
            if not self._key and self._url == _OPENAI_URL:
                raise JudgecError(
                    f"There is no API key for {self.name}.",
                    "Set OPENAI_API_KEY, or give --base-url for another server, or use hf:NAME or files:DIR.",
                )
            if not (self._key.isascii() and self._key.isprintable()):
                raise JudgecError("OPENAI_API_KEY holds characters that no key has.", "Copy the key again.")
            import openai

            timeout = self.settings.timeout
            self._client = openai.OpenAI(
                # Local servers need no key, but the client insists on one.
                api_key=self._key or "none",
                base_url=self._url,
                timeout=openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
                max_retries=self.settings.retries,
            )
        return self._client

    def _complete(self, client: "OpenAI", request: Request) -> Reply:
        import openai

        body: dict[str, Any] = {"model": self._model, "messages": request.chat()}
        if request.temperature is not None and self._sends_temperature:
            body["temperature"] = request.temperature
        if self.settings.reply_tokens:
            body[self._token_field] = self.settings.reply_tokens
        try:
            text = client.chat.completions.with_raw_response.create(**body).text
        except openai.APIStatusError as error:
            if error.status_code in (400, 422) and self._drops_parameter(body, error.response.text):
                return self._complete(client, request)
            return reply_to_error(error.status_code, self._redact(error.response.text), self._where, self.name)
        except openai.APIConnectionError as error:
            return self._reply_to_silence(error)
        return self._read(text)

    def _reply_to_silence(self, error: Exception) -> Reply:
        cause = type(error.__cause__).__name__
        if cause in ("ReadTimeout", "WriteTimeout"):
            return Reply(failure="timeout")
        if cause in ("ReadError", "RemoteProtocolError"):
            return Reply(failure="server error", detail="it closed the connection")
        raise JudgecError(
            f"Cannot reach {self._where}: {error.__cause__ or error}.",
            "Check that the server is running, and that --base-url is right.",
        )

    def _read(self, text: str) -> Reply:
        if text.lstrip().startswith("<"):
            raise JudgecError(
                f"{self._where} answered with a web page, not with a chat completion.",
                "Check --base-url: it usually ends in /v1. A proxy's sign-in page looks like this too.",
            )
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            return Reply(failure="server error", detail="its answer is not valid JSON")
        if (error := body.get("error")) and not body.get("choices"):
            # Gateways report a failure this way once they have begun to answer.
            code = error.get("code") if isinstance(error, dict) else None
            return reply_to_error(code if isinstance(code, int) else 200, self._redact(text), self._where, self.name)
        return read_completion(body)

    def _drops_parameter(self, body: dict[str, Any], complaint: str) -> bool:
        """Reasoning models refuse a temperature and the older token limit; stop sending what was refused."""
        if "max_tokens" in body and "max_completion_tokens" in complaint and "support" in complaint:
            self._token_field = "max_completion_tokens"
            return True
        if "temperature" in body and "temperature" in complaint.lower():
            self._sends_temperature = False
            warnings.warn(f"{self.name} refused a temperature, so it uses its own.", JudgecWarning, stacklevel=1)
            return True
        return False

    def _keeps_failing(self, last: Reply) -> JudgecError:
        return JudgecError(
            f"Calls to {self._where} keep failing: {last.problem.rstrip('.')}.",
            "Finished calls are kept. Check the server's log or status page, then run the same command again.",
        )

    def _redact(self, text: str) -> str:
        # A short key is a placeholder such as "x", and would blank out parts of words.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text


def _without_credentials(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise JudgecError("The base URL is not a web address.", "Write it like http://127.0.0.1:8080/v1.")
    if parts.path.endswith("/chat/completions"):
        raise JudgecError("The base URL names the endpoint itself.", "Leave /chat/completions off its end.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
