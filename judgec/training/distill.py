"""A reward model trained on preference pairs with TRL, and scoring rows with one. Needs the `distill` extra."""

import json
import math
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from judgec.data.messages import Message
from judgec.data.text import prompt_messages
from judgec.judging.combine import logistic
from judgec.spec.bundle import MANIFEST_FILE, fingerprint
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.files import temporary_sibling
from judgec.spec.results import Comparison, Ranking, Result, bare_score, failed_result
from judgec.spec.rows import Row

REWARD_FORMAT = 1
RECORD_FILE = "judgec-reward.json"
_DEFAULT_LENGTH = 512


@dataclass(frozen=True)
class Training:
    base: str
    epochs: float = 1.0
    learning_rate: float = 2e-5
    batch_size: int = 8
    max_length: int = _DEFAULT_LENGTH
    seed: int = 0


@dataclass(frozen=True)
class Trained:
    pairs: int
    # Rows that were unreadable, tied, unlabelled or not pairs.
    skipped: int
    # Pairs in which a response was cut to fit the model.
    cut: int
    loss: float


def is_reward_model(path: str | os.PathLike[str]) -> bool:
    """Whether this is a Hugging Face model's folder rather than a judge's."""
    return (Path(path) / "config.json").is_file() and not (Path(path) / MANIFEST_FILE).exists()


def trained_on(folder: str | os.PathLike[str]) -> frozenset[str]:
    """Fingerprints of the prompts that the model has seen, as in `Bundle.fitted_on`."""
    return frozenset(_record(Path(folder)).get("trained_on", ()))


def distill(rows: Iterable[Row], folder: Path, training: Training) -> Trained:
    """Train on the pairs labelled a or b, and save a standard Hugging Face folder."""
    if folder.exists() and not (folder.is_dir() and ((folder / RECORD_FILE).exists() or not any(folder.iterdir()))):
        raise JudgecError(f"{folder} exists, and is not a model that judgec trained.", "Choose another folder.")
    transformers = _transformers()
    try:
        from datasets import Dataset
        from trl import RewardConfig, RewardTrainer
    except ImportError:
        raise JudgecError("Training needs TRL.", "Install judgec with its `distill` extra.") from None
    import torch

    transformers.set_seed(training.seed)
    model, tokenizer = _load(training.base, num_labels=1, ignore_mismatched_sizes=True)
    encoder = _Encoder(tokenizer, model, training.max_length)
    columns: dict[str, list[list[int]]] = {"chosen_ids": [], "rejected_ids": []}
    prompts, skipped, cut = set(), 0, 0
    for row in rows:
        if row.problem or row.shape != "pair" or row.label not in ("a", "b"):
            skipped += 1
            continue
        # TRL would drop a long pair, and with it most of the data of a model with a short window.
        sides = [encoder.encode(row, text) for text in (row.responses if row.label == "a" else row.responses[::-1])]
        for column, ids in zip(columns.values(), sides, strict=True):
            column.append(ids)
        cut += max(map(len, sides)) == encoder.max_length
        prompts.add(fingerprint(row.prompt))
    if not prompts:
        raise JudgecError("No row is a pair with a winner.", "Make chosen/rejected data with `judgec label`.")
    with temporary_sibling(folder.resolve()) as staged:
        on_gpu = torch.cuda.is_available()
        config = RewardConfig(
            output_dir=str(staged),
            num_train_epochs=training.epochs,
            learning_rate=training.learning_rate,
            per_device_train_batch_size=training.batch_size,
            max_length=encoder.max_length,
            seed=training.seed,
            bf16=on_gpu and torch.cuda.is_bf16_supported(),
            gradient_checkpointing=on_gpu,
            dataloader_pin_memory=on_gpu,
            # Keeps rewards near 0, where their logistic is a usable score.
            center_rewards_coefficient=0.01,
            save_strategy="no",
            logging_strategy="no",
            report_to="none",
            disable_tqdm=not sys.stderr.isatty(),
        )
        with redirect_stdout(sys.stderr):
            trainer = RewardTrainer(model, config, train_dataset=Dataset.from_dict(columns), processing_class=tokenizer)
            trainer.remove_callback(transformers.PrinterCallback)
            loss = float(trainer.train().training_loss)
        if not math.isfinite(loss):
            raise JudgecError("Training diverged.", "Lower --learning-rate.")
        model.save_pretrained(staged)
        tokenizer.save_pretrained(staged)
        trained = Trained(len(columns["chosen_ids"]), skipped, cut, loss)
        record = {"format": REWARD_FORMAT, **asdict(training), **asdict(trained), "trained_on": sorted(prompts)}
        (staged / RECORD_FILE).write_text(json.dumps(record) + "\n", encoding="utf-8")
        _move_into_place(staged, folder.resolve())
    return trained


def _move_into_place(staged: Path, folder: Path) -> None:
    """Replaces an earlier model file by file, so that whatever else the user keeps beside it stays."""
    if not folder.exists():
        staged.rename(folder)
        return
    for stale in folder.glob("model*.safetensors*"):
        stale.unlink()
    for each in staged.iterdir():
        each.replace(folder / each.name)


def score_rows(folder: str | os.PathLike[str], rows: Iterable[Row]) -> Iterator[tuple[Row, Result]]:
    """Each row with its result. A score is the logistic of the reward, and `p_a` that of the gap between two."""
    _transformers()
    import torch

    model, tokenizer = _load(os.fspath(folder))
    if model.config.num_labels != 1:
        raise JudgecError(
            f"{folder} is not a reward model: it has several outputs.", "Train one with `judgec distill`."
        )
    model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
    encoder = _Encoder(tokenizer, model, _record(Path(folder)).get("max_length", _DEFAULT_LENGTH))
    for row in rows:
        # One response at a time: padding would let a neighbour move its last digits.
        with torch.inference_mode():
            inputs = (torch.tensor([encoder.encode(row, text)], device=model.device) for text in row.responses)
            rewards = [float(model(input_ids=ids, attention_mask=torch.ones_like(ids)).logits[0, 0]) for ids in inputs]
        yield row, _result(row, rewards)


def _result(row: Row, rewards: list[float]) -> Result:
    if row.problem or not all(map(math.isfinite, rewards)):
        return failed_result(row, row.problem or "The model's reward is not a number.")
    scores = [bare_score(logistic(reward)) for reward in rewards]
    if row.shape == "pair":
        gap = rewards[0] - rewards[1]
        return Comparison("ok", "a" if gap > 0 else "b" if gap < 0 else "tie", logistic(gap), scores[0], scores[1])
    return scores[0] if row.shape == "single" else Ranking("ok", tuple(scores))


class _Encoder:
    """Token ids for a response: through the chat template if there is one, else as a pair of texts."""

    def __init__(self, tokenizer: Any, model: Any, max_length: int) -> None:
        self._tokenizer = tokenizer
        window = getattr(model.config, "max_position_embeddings", None) or max_length
        self.max_length: int = min(max_length, window, tokenizer.model_max_length)

    def encode(self, row: Row, response: str) -> list[int]:
        tokenizer = self._tokenizer
        prompt, response = (text.encode("utf-8", "replace").decode() for text in (row.prompt, response))
        # The prompt keeps its start and end, and leaves two thirds of the window to the response.
        tokens, room = tokenizer.encode(prompt, add_special_tokens=False, verbose=False), self.max_length // 6
        if is_cut := len(tokens) > 2 * room:
            prompt = f"{tokenizer.decode(tokens[:room])} {tokenizer.decode(tokens[-room:])}"
        if not tokenizer.chat_template:
            return list(tokenizer(f"{prompt}\n\n", response, truncation=True, max_length=self.max_length)["input_ids"])
        turns = [*((not is_cut and prompt_messages(row)) or [Message("user", prompt)]), Message("assistant", response)]
        chat = [{"role": turn.role, "content": turn.text or ""} for turn in turns]
        text = tokenizer.apply_chat_template(chat, tokenize=False)
        return list(tokenizer.encode(text, add_special_tokens=False, truncation=True, max_length=self.max_length))


def _transformers() -> Any:
    # TRL reports each trainer that is started, unless this is set before the hub's client is imported.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
    # Its newest releases rename settings that older ones require.
    warnings.filterwarnings("ignore", category=FutureWarning, module="transformers")
    try:
        import torch  # noqa: F401
        import transformers
    except ImportError:
        raise JudgecError("Reward models need PyTorch.", "Install judgec with its `distill` extra.") from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _load(name: str, **options: Any) -> tuple[Any, Any]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = AutoModelForSequenceClassification.from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        reason = str(error).strip().splitlines()[0]
        raise JudgecError(f"Cannot load the model {name}: {reason}", "Give a Hugging Face name or folder.") from None
    return model.float(), tokenizer


def _record(folder: Path) -> dict[str, Any]:
    try:
        record = dict(json.loads((folder / RECORD_FILE).read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        warnings.warn(f"{folder / RECORD_FILE} is damaged, and was ignored.", JudgecWarning, stacklevel=2)
        return {}
    if record.get("format") != REWARD_FORMAT:
        raise JudgecError(f"{folder} was trained by a newer judgec.", "Upgrade judgec.")
    return record
