"""The one interface to every model, and the function that opens one by name."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from judgec.llm.budget import Budget, Usage
from judgec.llm.messages import Reply, Request
from judgec.spec.errors import JudgecError, JudgecWarning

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
    progress: Progress


class Model(ABC):
    """A model with its cache and budget. `name` holds no key and no path, so manifests and results may record it."""

    def __init__(self, name: str, settings: Settings, budget: Budget) -> None:
        self.name = name
        self.settings = settings
        self.budget = budget
        self._warned_of_cut_prompt = False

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
        if len(replies) < len(distinct) and not partial:
            self.budget.check()
        return [replies.get(request) or Reply(failure="over budget") for request in requests]

    def companion(self, name: str, base_url: str | None = None) -> "Model":
        """Another model with these settings, which spends from the same budget."""
        return _open(name, replace(self.settings, base_url=base_url or self.settings.base_url), self.budget)

    @abstractmethod
    def known(self, request: Request) -> Reply | None:
        """The reply, if it can be had without a call."""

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


def open_model(
    name: str,
    *,
    base_url: str | None = None,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    concurrency: int = 4,
    reply_tokens: int | None = None,
    token_field: TokenField = "max_tokens",
    timeout: float = 600,
    retries: int = 3,
    batch_model: str = "default",
    refresh: bool = False,
    progress: Progress | None = None,
) -> Model:
    """A model on an OpenAI-compatible server, `hf:NAME_OR_FOLDER` in this process, or `files:DIR`.

    `max_calls` and `max_tokens` cap the whole job, `reply_tokens` each reply. `progress` is called with
    (done, total) during each `ask`. Nothing is loaded or contacted until a request misses the cache.
    """
    if concurrency < 1:
        raise JudgecError(f"The concurrency is {concurrency}.", "Use 1 or more.")
    report = progress or (lambda done, total: None)
    settings = Settings(
        base_url, concurrency, reply_tokens, token_field, timeout, retries, batch_model, refresh, report
    )
    return _open(name, settings, Budget(max_calls, max_tokens))


def _open(name: str, settings: Settings, budget: Budget) -> Model:
    from judgec.llm.batch_files import BatchFilesModel
    from judgec.llm.in_process import InProcessModel
    from judgec.llm.server import ServerModel

    if name.strip() in ("", "files:", "hf:"):
        raise JudgecError(f"The model name {name!r} is incomplete.", "Give a model's name, hf:NAME or files:DIR.")
    if name.startswith("files:"):
        return BatchFilesModel(name.removeprefix("files:"), settings, budget)
    if name.startswith("hf:"):
        return InProcessModel(name.removeprefix("hf:"), settings, budget)
    return ServerModel(name, settings, budget)
