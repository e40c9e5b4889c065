"""Opening a model by its name."""

from judgec.llm.batch_files import UNNAMED_MODEL, BatchFilesModel
from judgec.llm.budget import Budget
from judgec.llm.in_process import InProcessModel
from judgec.llm.model import Model, Progress, Settings, TokenField
from judgec.llm.server import ServerModel
from judgec.spec.errors import JudgecError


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
    batch_model: str = UNNAMED_MODEL,
    refresh: bool = False,
    progress: Progress | None = None,
    no_temperature: bool = False,
) -> Model:
    """A model on an OpenAI-compatible server, `hf:NAME_OR_FOLDER` in this process, or `files:DIR`.

    `max_calls` and `max_tokens` cap the whole job, `reply_tokens` each reply. `progress` is called with
    (done, total) during each `ask`. Nothing is loaded or contacted until a request misses the cache.
    """
    if concurrency < 1:
        raise JudgecError(f"The concurrency is {concurrency}.", "Use 1 or more.")
    report = progress or (lambda done, total: None)
    settings = Settings(
        base_url,
        concurrency,
        reply_tokens,
        token_field,
        timeout,
        retries,
        batch_model,
        refresh,
        no_temperature,
        report,
        _open,
    )
    return _open(name, settings, Budget(max_calls, max_tokens))


def _open(name: str, settings: Settings, budget: Budget) -> Model:
    if name.strip() in ("", "files:", "hf:"):
        raise JudgecError(f"The model name {name!r} is incomplete.", "Give a model's name, hf:NAME or files:DIR.")
    if name.startswith("files:"):
        return BatchFilesModel(name.removeprefix("files:"), settings, budget)
    if name.startswith("hf:"):
        return InProcessModel(name.removeprefix("hf:"), settings, budget)
    return ServerModel(name, settings, budget)
