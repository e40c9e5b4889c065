"""Finding a local model's files, fetching them once, and holding them to the hash that a judge declares."""

import hashlib
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from judgec.spec.errors import JudgecError
from judgec.spec.manifest import LocalModel

# Plain data, all three. No pickle and no code is ever fetched or loaded.
WEIGHTS, CONFIG, TOKENIZER = FILES = ("model.safetensors", "config.json", "tokenizer.json")
FOLDER_VARIABLE = "JUDGEC_MODELS"

_EXTRA = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def check_installed() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise JudgecError("Entailment needs the `models` extra.", "Install it: pip install 'judgec[models]'.")


def pinned(name: str) -> LocalModel:
    """The model of that name or folder, as it is now."""
    check_installed()
    if Path(name).is_dir():
        return LocalModel(name, digest(_complete(Path(name)) / WEIGHTS))
    folder = _from_hub(name, "")
    return LocalModel(name, digest(folder / WEIGHTS), folder.name)


def folder_of(model: LocalModel) -> Path:
    check_installed()
    roots = [Path(each) for each in os.environ.get(FOLDER_VARIABLE, "").split(os.pathsep) if each]
    for folder in (each for root in roots for each in (root / model.name, root / Path(model.name).name, root)):
        if (folder / WEIGHTS).is_file() and digest(folder / WEIGHTS) == model.sha256:
            return _complete(folder)
    if roots:
        raise JudgecError(
            f"No folder in {FOLDER_VARIABLE} holds the weights of {model.name} that the judge was made with.",
            f"Put its {', '.join(FILES)} there, or unset {FOLDER_VARIABLE} to fetch them.",
        )
    folder = _complete(Path(model.name)) if Path(model.name).is_dir() else _from_hub(model.name, model.revision)
    if (found := digest(folder / WEIGHTS)) != model.sha256:
        raise JudgecError(
            f"The weights in {folder} have the hash {found[:12]}, and the judge was made with {model.sha256[:12]}.",
            f"Restore them, or compile the judge again with --entailment {model.name}.",
        )
    return folder


def digest(path: Path) -> str:
    status = path.stat()
    return _digest(path.resolve(), status.st_size, status.st_mtime_ns)


@cache
def _digest(path: Path, _size: int, _changed: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _complete(folder: Path) -> Path:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise JudgecError(f"{folder} has no {missing[0]}.", f"A model needs {', '.join(FILES)}; pickles are not read.")
    return folder


def _from_hub(name: str, revision: str) -> Path:
    """A pinned revision that is already here costs no request."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(name, file, revision=revision) if revision else None for file in FILES]
        if not all(isinstance(path, str) for path in paths):
            # The small files come first, so that a wrong name fails at once.
            paths = [hf_hub_download(name, file, revision=revision or None) for file in reversed(FILES)]
    except Exception as error:
        raise JudgecError(
            f"Cannot fetch the model {name}: {str(error).strip().splitlines()[0][:200]}",
            f"Check its name and the network, or set {FOLDER_VARIABLE} to a folder with its {', '.join(FILES)}.",
        ) from None
    return Path(str(paths[0])).parent
