"""Reading text as people save it, and writing files that are never seen half-written."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from judgec.spec.errors import JudgecError

# Unicode, and the code pages that Excel and Notepad save in.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("cp932", "cp949", "gb18030", "big5"),
)
_TEMPORARY = re.compile(r"\..+\.[0-9a-f]{12}\.tmp")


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
    text = content.decode(encoding_of(content), "replace")
    if "\0" in text:
        raise JudgecError(f"{path} is not a text file.", "Save it as plain UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(content: bytes) -> str:
    """The encoding that chardet finds likeliest. Windows-1252 counts double: it is by far the commonest code page."""
    # Loading chardet takes longer than most commands, and it reads UTF-8 with one damaged byte as a code page.
    sound = content.decode("utf-8", "ignore").encode()
    damaged = len(content) - len(sound)
    if b"\0" not in content and (not damaged or damaged <= sum(byte > 0xBF for byte in sound[:100_000])):
        return "utf-8-sig"
    import chardet

    # Lines of ASCII would drown a few in another script.
    sample = content if b"\0" in content else b"\n".join(line for line in content.splitlines() if not line.isascii())
    found = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False)
    return max(found, key=lambda each: each["confidence"] * (1 + (each["encoding"] == "cp1252")))["encoding"] or "utf-8"


@contextmanager
def temporary_sibling(path: Path) -> Iterator[Path]:
    """An unused hidden name beside `path`, so that a rename stays on one file system.

    What is left under the name is removed when the block ends, or after a kill, by the next writer in that folder.
    """
    temporary = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
    with ExitStack() as stack:
        # Without locks, as on Windows and some network drives, leftovers stay.
        with suppress(OSError, ImportError):
            _join_writers(path.parent, stack)
        stack.callback(_remove, temporary)
        yield temporary


def _join_writers(folder: Path, stack: ExitStack) -> None:
    """Writers share a lock on the folder, so whoever can lock it alone knows that its temporary files have no owner."""
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    stack.callback(os.close, descriptor)
    with suppress(OSError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        leftovers = [name for name in os.listdir(descriptor) if _TEMPORARY.fullmatch(name)]  # noqa: PTH208
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        for name in leftovers:
            _remove(folder / name)
    # Another program may hold the folder for good, as flock(1) does, so the wait has an end.
    for _ in range(100):
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return
        time.sleep(0.01)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            import shutil

            shutil.rmtree(path)
        else:
            path.unlink()


def unwritable(path: Path, error: OSError) -> JudgecError:
    return JudgecError(f"Cannot write {path}: {error.strerror}.", "Choose another place.")


@contextmanager
def atomic_open(path: Path) -> Iterator[BinaryIO]:
    """A binary stream whose content replaces `path` only if the block ends well."""
    with temporary_sibling(path) as temporary:
        try:
            stream = temporary.open("xb")
        except OSError as error:
            raise unwritable(path, error) from None
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 atomically."""
    with atomic_open(path) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
