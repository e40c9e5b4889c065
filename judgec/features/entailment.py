"""Whether a text supports or contradicts a claim, by a local model that each process loads once."""

import json
import os
import shutil
import threading
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np

from judgec.features import model_files
from judgec.features.answer_cache import AnswerCache
from judgec.spec.bundle import sha256
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import LocalModel

_MOST_TOKENS, _MOST_CLAIM_TOKENS = 512, 400
_DIGITS = 4


class Backend(Protocol):
    def logits(self, encodings: Sequence[Any]) -> Sequence[Any]: ...


class Entailer:
    def __init__(self, model: LocalModel) -> None:
        self._folder = folder = model_files.folder_of(model)
        from judgec.features import deberta

        try:
            self._config = json.loads((folder / model_files.CONFIG).read_bytes())
            self._supports, self._contradicts = _label_places(self._config["id2label"])
        except (ValueError, KeyError, TypeError, AttributeError):
            raise JudgecError(
                f"{model.name} is not an entailment model: its config names no label `entailment`.",
                "Choose a classifier that was trained for natural language inference.",
            ) from None
        self._device = "cuda" if _has_gpu() else "onnx" if deberta.can_run(self._config) else "cpu"
        files = [model_files.digest(folder / name) for name in model_files.FILES]
        self._identity = sha256(" ".join([*files, self._device]))
        self._lock = threading.Lock()

    def answer(self, pairs: Sequence[tuple[str, str]]) -> list[Any]:
        """For each text and claim, the probabilities of support and of contradiction, or why there are none."""
        keys = [sha256(json.dumps([self._identity, *pair])) for pair in pairs]
        with self._lock, AnswerCache("entailment") as kept:
            known = kept.get(keys)
            if missing := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}:
                kept.put(found := self._computed(missing))
                known |= found
        return [known[key] for key in keys]

    def _computed(self, pairs: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        encodings = {}
        for key, pair in pairs.items():
            text, claim = (
                self._tokenizer.encode(each.encode(errors="replace").decode(), add_special_tokens=False)
                for each in pair
            )
            # A claim that is cut short could hide its false part. A text that is cut short only supports less.
            if len(claim) > _MOST_CLAIM_TOKENS:
                found[key] = f"a claim has more than {_MOST_CLAIM_TOKENS} tokens"
                continue
            text.truncate(_MOST_TOKENS - len(claim) - self._tokenizer.num_special_tokens_to_add(True))
            encodings[key] = self._tokenizer.post_process(text, claim)
        for key, logits in zip(encodings, self._backend.logits(list(encodings.values())), strict=True):
            shares = np.exp(logits - logits.max())
            shares /= shares.sum()
            places = (self._supports, self._contradicts)
            found[key] = [None if at is None else round(float(shares[at]), _DIGITS) for at in places]
        return found

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._folder / model_files.TOKENIZER))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "[SEP]" in a response is only text.
        tokenizer.encode_special_tokens = True
        return tokenizer

    @cached_property
    def _backend(self) -> Backend:
        if self._device == "onnx":
            from judgec.features.deberta import Deberta

            return Deberta(self._folder / model_files.WEIGHTS, self._config, _threads())
        if not (find_spec("torch") and find_spec("transformers")):
            raise JudgecError(
                "Models other than DeBERTa-v3 need the `hf` extra too.", "Install it: pip install 'judgec[models,hf]'."
            )
        from judgec.features.torch_classifier import TorchClassifier

        return TorchClassifier(self._folder, self._device)


def entailer(model: LocalModel) -> Entailer:
    with _OPENING:
        return _opened(model, os.getpid())


@cache
def _opened(model: LocalModel, _process: int) -> Entailer:
    """A fork loads its own: the threads and locks of its parent's do not come with it."""
    return Entailer(model)


_OPENING = threading.Lock()


def _label_places(labels: Mapping[str, str]) -> tuple[int, int | None]:
    places = {name.lower(): int(at) for at, name in labels.items()}
    return places["entailment"], places.get("contradiction")


def _has_gpu() -> bool:
    # Importing PyTorch takes seconds, so look for the driver first.
    if not (shutil.which("nvidia-smi") and find_spec("torch") and find_spec("transformers")):
        return False
    import torch

    return bool(torch.cuda.is_available())


def _threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, int(asked)) if asked.isdecimal() else cores
