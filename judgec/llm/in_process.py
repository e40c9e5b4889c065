"""`hf:NAME_OR_FOLDER`: a chat model in this process, on transformers, with a GPU where there is one."""

import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any

from judgec.llm.budget import Budget
from judgec.llm.live import LiveModel
from judgec.llm.messages import Reply, Request, error_text, read_completion
from judgec.llm.model import Settings
from judgec.spec.errors import JudgecError

_DEFAULT_REPLY_TOKENS = 1024


class InProcessModel(LiveModel):
    """Generates `concurrency` replies at a time, as one batch."""

    def __init__(self, source: str, settings: Settings, budget: Budget) -> None:
        folder = Path(source).expanduser()
        name = identity = self._source = source
        if folder.is_dir():
            folder = folder.resolve()
            name, self._source = folder.name, str(folder)
            # Training again into the same folder makes another model.
            identity = f"{folder} {max((path.stat().st_mtime_ns for path in folder.glob('*.*')), default=0)}"
        elif folder.is_absolute() or source.startswith("."):
            raise JudgecError(f"There is no folder {source}.", "Give hf: a model's folder, or its name on the Hub.")
        super().__init__(f"hf:{name}", f"hf:{identity}", settings, budget)

    def _call(self, requests: list[Request]) -> Iterator[tuple[Request, Reply]]:
        for temperature, group in groupby(sorted(requests, key=_temperature), _temperature):
            alike = list(group)
            for start in range(0, len(alike), self.settings.concurrency):
                wanted = alike[start : start + self.settings.concurrency]
                batch = list(takewhile(self.budget.admit, wanted))
                try:
                    replies = self._generate(batch, temperature) if batch else {}
                    for request, reply in replies.items():
                        self._keep(request, reply)
                finally:
                    for request in batch:
                        self.budget.release(request)
                yield from replies.items()
                if len(batch) < len(wanted):
                    return

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        try:
            import torch
            import transformers
        except ImportError:
            raise JudgecError(
                "A model in this process needs torch and transformers.", "Install judgec with its hf extra."
            ) from None
        transformers.logging.set_verbosity_error()
        if not sys.stderr.isatty():
            transformers.logging.disable_progress_bar()
        device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        try:
            # A model's own code is never run, and most CPUs are slow at half precision.
            tokenizer = transformers.AutoTokenizer.from_pretrained(self._source, trust_remote_code=False)
            network = transformers.AutoModelForCausalLM.from_pretrained(
                self._source, trust_remote_code=False, dtype=torch.float32 if device == "cpu" else "auto"
            ).to(device)
        except (OSError, ValueError, RuntimeError) as error:
            raise JudgecError(
                f"Cannot load {self.name}: {error_text(error)}",
                "Check the name or folder, that the model fits in memory, and HF_TOKEN if it is gated.",
            ) from None
        if not tokenizer.chat_template:
            raise JudgecError(f"{self.name} has no chat template.", "Use the model's Instruct or Chat version.")
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        return tokenizer, network

    def _generate(self, batch: list[Request], temperature: float) -> dict[Request, Reply]:
        tokenizer, network = self._loaded
        import torch

        limit = self.settings.reply_tokens or _DEFAULT_REPLY_TOKENS
        context = getattr(network.config, "max_position_embeddings", None) or tokenizer.model_max_length
        encoded = {request: tokenizer.encode(self._prompt(request), add_special_tokens=False) for request in batch}
        prompts = {request: tokens for request, tokens in encoded.items() if len(tokens) < context}
        replies = {request: Reply(failure="prompt too long") for request in batch if request not in prompts}
        if not prompts:
            return replies
        inputs = tokenizer.pad({"input_ids": list(prompts.values())}, return_tensors="pt").to(network.device)
        width = inputs["input_ids"].shape[1]
        configured = network.generation_config.eos_token_id
        stops = {tokenizer.eos_token_id, *(configured if isinstance(configured, list) else [configured])} - {None}
        sampling = {"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}
        try:
            # Seeded, so that a job repeats, and forked, so that the caller's own random state is left alone.
            with torch.random.fork_rng(), torch.inference_mode():
                torch.manual_seed(int(batch[0].key()[:8], 16))
                output = network.generate(
                    **inputs,
                    **sampling,
                    max_new_tokens=min(limit, context - width),
                    eos_token_id=sorted(stops),
                    pad_token_id=tokenizer.pad_token_id,
                )
        except torch.cuda.OutOfMemoryError:
            raise JudgecError(f"{self.name} ran out of GPU memory.", "Lower --concurrency.") from None
        for (request, prompt), generated in zip(prompts.items(), output[:, width:].tolist(), strict=True):
            tokens = list(takewhile(lambda token: token not in stops, generated))
            choice = {
                "message": {"content": tokenizer.decode(tokens, skip_special_tokens=True)},
                "finish_reason": "stop" if len(tokens) < len(generated) else "length",
            }
            usage = {"prompt_tokens": len(prompt), "completion_tokens": len(tokens)}
            replies[request] = read_completion({"choices": [choice], "usage": usage})
        return replies

    def _prompt(self, request: Request) -> str:
        from jinja2 import TemplateError

        render = self._loaded[0].apply_chat_template
        chat = request.chat()
        try:
            return str(render(chat, tokenize=False, add_generation_prompt=True))
        except TemplateError:
            if chat[0]["role"] != "system":
                raise
        # Some templates, such as Gemma's, have no system turn.
        opening = {"role": "user", "content": f"{chat[0]['content']}\n\n{chat[1]['content']}"}
        return str(render([opening, *chat[2:]], tokenize=False, add_generation_prompt=True))


def _temperature(request: Request) -> float:
    if request.temperature is not None:
        return request.temperature
    # Greedy by default, but a repeated draw must be able to differ from the first.
    return 0.7 if request.sample else 0.0
