"""Any sequence classifier that Transformers knows, on a GPU or the CPU."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

# Padding changes floats, so a pair's shape depends on its own length alone: batches are filled to a fixed size.
_LENGTH_STEP = 32
_BATCH = {"cpu": 1, "cuda": 16}


class TorchClassifier:
    def __init__(self, folder: Path, device: str) -> None:
        self._device = device
        options = {"use_safetensors": True, "trust_remote_code": False, "local_files_only": True}
        self._model = AutoModelForSequenceClassification.from_pretrained(folder, **options).float().to(device).eval()

    def logits(self, encodings: Sequence[Any]) -> list[Any]:
        by_length = defaultdict(list)
        for at, encoding in enumerate(encodings):
            by_length[-(-len(encoding) // _LENGTH_STEP) * _LENGTH_STEP].append(at)
        found: dict[int, Any] = {}
        size = _BATCH[self._device]
        for length, places in by_length.items():
            for start in range(0, len(places), size):
                batch = places[start : start + size]
                filled = [encodings[at] for at in (batch * size)[:size]]
                found.update(zip(batch, self._batch(filled, length), strict=False))
        return [found[at] for at in range(len(encodings))]

    def _batch(self, encodings: Sequence[Any], length: int) -> Any:
        config = self._model.config
        fields = {"input_ids": "ids", "attention_mask": "attention_mask"}
        if getattr(config, "type_vocab_size", 0) > 1:
            fields["token_type_ids"] = "type_ids"
        for encoding in encodings:
            encoding.pad(length, pad_id=config.pad_token_id or 0)
        inputs = {
            name: torch.tensor([getattr(each, field) for each in encodings], device=self._device)
            for name, field in fields.items()
        }
        with torch.inference_mode():
            return self._model(**inputs).logits.cpu().numpy()
