"""Counting calls and tokens, and refusing a call that would pass a cap."""

import threading
from dataclasses import dataclass

from judgec.llm.messages import Reply, Request, estimate_tokens
from judgec.spec.errors import JudgecError


class BudgetExceeded(JudgecError):
    """A cap on calls or tokens stopped the work. Every reply that had arrived is kept."""


@dataclass
class Usage:
    calls: int = 0
    cached: int = 0
    failed: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    # Whether some counts come from the size of the text, because the server gave none.
    estimated: bool = False
    # The distinct replies that the work used and their tokens, whether they came now or from the cache.
    replies: int = 0
    reply_cost: int = 0
    # Requests sent again after a passing fault. A call counts once, however many of these it took.
    retries: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def __str__(self) -> str:
        calls = f"{self.calls:,} call{'' if self.calls == 1 else 's'}"
        failed = f" ({self.failed:,} failed)" if self.failed else ""
        tokens = f"{self.tokens:,} tokens ({self.prompt_tokens:,} in, {self.completion_tokens:,} out)"
        retries = f" plus {self.retries:,} retr{'y' if self.retries == 1 else 'ies'}" if self.retries else ""
        return f"{calls}{failed}{retries}, {self.cached:,} from the cache, {'about ' if self.estimated else ''}{tokens}"


class Budget:
    """The call cap is exact. Replies in flight can pass the token cap, as their size is not known beforehand."""

    def __init__(self, max_calls: int | None, max_tokens: int | None) -> None:
        self.max_calls = max_calls
        self.max_tokens = max_tokens
        self.usage = Usage()
        # The cap that has refused a call, in words.
        self.reached: str | None = None
        self._calls_in_flight = 0
        self._tokens_in_flight = 0
        self._lock = threading.Lock()

    def admit(self, request: Request) -> bool:
        """Reserve room for a call, if there is any."""
        size = request.estimated_tokens()
        with self._lock:
            if self.max_calls is not None and self.usage.calls + self._calls_in_flight >= self.max_calls:
                self.reached = f"--max-calls {self.max_calls}"
            elif self.max_tokens is not None and self.usage.tokens + self._tokens_in_flight + size > self.max_tokens:
                self.reached = f"--max-tokens {self.max_tokens}"
            else:
                self._calls_in_flight += 1
                self._tokens_in_flight += size
                return True
        return False

    def release(self, request: Request) -> None:
        with self._lock:
            self._calls_in_flight -= 1
            self._tokens_in_flight -= request.estimated_tokens()

    def count_retry(self) -> None:
        with self._lock:
            self.usage.retries += 1

    def charge(self, request: Request, reply: Reply) -> None:
        with self._lock:
            self.usage.calls += 1
            self.usage.failed += reply.failure is not None
            if reply.failure and reply.prompt_tokens is None:
                return
            self.usage.prompt_tokens += reply.prompt_tokens or request.estimated_tokens()
            self.usage.completion_tokens += reply.completion_tokens or estimate_tokens(reply.text)
            self.usage.estimated |= reply.prompt_tokens is None

    def check(self) -> None:
        """Raise if a cap has refused any call."""
        if self.reached:
            raise BudgetExceeded(
                f"Stopped at {self.reached}, after {self.usage}.",
                "Finished calls are kept and cost nothing again: run the same command with a higher cap.",
            )
