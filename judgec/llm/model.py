"""The one interface to every model."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from judgec.llm.budget import Budget, Usage
from judgec.llm.messages import Reply, Request, estimate_tokens
from judgec.spec.errors import JudgecWarning

Progress = Callable[[int, int | None], None]
TokenField = Literal["max_tokens", "max_completion_tokens"]

# No tokenizer averages this many characters a token, so a lower count means that text was dropped.
_IMPOSSIBLE_CHARACTERS_PER_TOKEN = 8
_SHORTEST_PROMPT_AT_RISK = 8_000


@dataclass(frozen=True)
class Settings:
    base_url: str | None
    concurrency: int
    reply_tokens: int | None
    token_field: TokenField
    timeout: float
    retries: int
    batch_model: str
    refresh: bool
    no_temperature: bool
    progress: Progress
    open_other: "Callable[[str, Settings, Budget], Model]"


class Model(ABC):
    """A model with its cache and budget. `name` holds no key and no path, so manifests and results may record it."""

    def __init__(self, name: str, settings: Settings, budget: Budget) -> None:
        self.name = name
        self.settings = settings
        self.budget = budget
        self._warned_of_cut_prompt = False
        self._used: set[int] = set()

    @property
    def usage(self) -> Usage:
        return self.budget.usage

    def ask(self, requests: Sequence[Request], *, partial: bool = False) -> list[Reply]:
        """A reply for each request, in order; equal requests share one call.

        A call that fails gives a reply with `failure` set; a fault that would fail every call raises JudgecError.
        At a cap this raises BudgetExceeded, or with `partial` gives the failure "over budget" for what was not asked.
        """
        distinct = list(dict.fromkeys(requests))
        replies = self._answer(distinct) if distinct else {}
        for request, reply in replies.items():
            self._warn_if_prompt_was_cut(request, reply)
            if not reply.failure and hash(request) not in self._used:
                self._used.add(hash(request))
                self.usage.replies += 1
                self.usage.reply_cost += reply.prompt_tokens or request.estimated_tokens()
                self.usage.reply_cost += reply.completion_tokens or estimate_tokens(reply.text)
        if len(replies) < len(distinct) and not partial:
            self.budget.check()
        return [replies.get(request) or Reply(failure="over budget") for request in requests]

    def companion(self, name: str, base_url: str | None = None) -> "Model":
        """Another model with these settings, which spends from the same budget."""
        settings = replace(self.settings, base_url=base_url or self.settings.base_url)
        return settings.open_other(name, settings, self.budget)

    @abstractmethod
    def known(self, request: Request) -> Reply | None:
        """The reply, if it can be had without a call."""

    @abstractmethod
    def reconsider(self, request: Request) -> bool:
        """Set aside a stored reply that proved useless, if it is from an earlier run. Says whether it was."""

    @abstractmethod
    def _answer(self, requests: list[Request]) -> dict[Request, Reply]:
        """Replies to all the requests that the budget admits."""

    def _warn_if_prompt_was_cut(self, request: Request, reply: Reply) -> None:
        if self._warned_of_cut_prompt or reply.prompt_tokens is None:
            return
        size = sum(len(" ".join(message.content.split())) for message in request.messages)
        if size > max(_SHORTEST_PROMPT_AT_RISK, reply.prompt_tokens * _IMPOSSIBLE_CHARACTERS_PER_TOKEN):
            self._warned_of_cut_prompt = True
            warnings.warn(
                f"{self.name} read only {reply.prompt_tokens:,} tokens of a prompt of about "
                f"{request.estimated_tokens():,}, so the server is probably cutting prompts. Raise its context size "
                "(for Ollama, OLLAMA_CONTEXT_LENGTH), then run again with --refresh.",
                JudgecWarning,
                stacklevel=3,
            )
