"""Reading text as people save it, and writing files that are never seen half-written."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from judgec.spec.errors import JudgecError


def home() -> Path:
    """The folder of the user's library and cache."""
    return Path(os.environ.get("JUDGEC_HOME") or Path.home() / ".judgec")


def read_text(path: Path, max_bytes: int = 2_000_000) -> str:
    """A small text file, whatever its encoding and line ends."""
    try:
        with path.open("rb") as stream:
            content = stream.read(max_bytes + 1)
    except OSError as error:
        raise JudgecError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None
    if len(content) > max_bytes:
        raise JudgecError(f"{path} is larger than {max_bytes:,} bytes.", "Check that it is the file you meant.")
    text = _decode(content)
    if "\0" in text:
        raise JudgecError(f"{path} is not a text file.", "Save it as plain UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return content.decode("utf-32", "replace")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def temporary_sibling(path: Path) -> Path:
    """An unused hidden name beside `path`, so that a rename stays on one file system."""
    return path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")


@contextmanager
def atomic_open(path: Path) -> Iterator[BinaryIO]:
    """A binary stream whose content replaces `path` only if the block ends well."""
    temporary = temporary_sibling(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = temporary.open("xb")
    except OSError as error:
        raise JudgecError(f"Cannot write {path}: {error.strerror}.", "Choose another place.") from None
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 atomically."""
    with atomic_open(path) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
