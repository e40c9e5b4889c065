"""Bytes to lines of text: compression, encodings and line ends."""

import codecs
import io
import lzma
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any

from judgec.data.values import MAX_ROW_CHARACTERS, BadRow, too_long
from judgec.spec.errors import JudgecError, warn
from judgec.spec.files import encoding_of

HEAD_BYTES = 1 << 16

UNDECODED = re.compile("[\udc80-\udcff]")


class Damaged(str):
    """A line, or the start of a long one, that must not be taken for what was written."""

    problem: BadRow


class _Chunks(io.RawIOBase):
    """Pieces of bytes as one stream."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._current = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._current.readinto(buffer):
            return count
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.readinto(buffer)


def _chunks_of(stream: IO[bytes], *damage: type[Exception]) -> Iterator[bytes]:
    """`damage` is how this kind of stream reports a broken file."""
    try:
        while chunk := getattr(stream, "read1", stream.read)(HEAD_BYTES):
            yield chunk
    except damage as error:
        raise EOFError(error) from None


def uncompressed(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """The first bytes of the content, and a stream of all of it."""
    head, stream = _peek(stream)
    if head.startswith(b"\x1f\x8b"):
        import gzip

        return _peek(gzip.open(stream))  # type: ignore[arg-type]
    if head.startswith(b"BZh") and head[4:10] == b"1AY&SY":
        import bz2

        return _peek(bz2.open(stream))
    if head.startswith(b"\xfd7zXZ"):
        return _peek(lzma.open(stream))
    if head.startswith(b"\x28\xb5\x2f\xfd"):
        import pyarrow

        return _peek(pyarrow.CompressedInputStream(stream, "zstd"))
    return _unzipped(stream.read()) if head.startswith(b"PK\x03\x04") else (head, stream)


def _unzipped(content: bytes) -> tuple[bytes, IO[bytes]]:
    """The one file in an archive. Anything else is left for the reader of workbooks, which are archives too."""
    import zipfile

    with suppress(zipfile.BadZipFile, RuntimeError):
        archive = zipfile.ZipFile(io.BytesIO(content))
        files = [each for each in archive.infolist() if not each.is_dir() and not each.filename.startswith("__MACOSX")]
        if len(files) == 1:
            return _peek(archive.open(files[0]), zipfile.BadZipFile)
    return _peek(io.BytesIO(content))


def _peek(stream: IO[bytes], *damage: type[Exception]) -> tuple[bytes, IO[bytes]]:
    head = stream.read(HEAD_BYTES)
    return head, io.BufferedReader(_Chunks(chain([head], _chunks_of(stream, *damage))), HEAD_BYTES)


def open_text(stream: IO[bytes], name: str, encoding: str | None) -> tuple[str, IO[str]]:
    """The start of the text, and a stream of all of it with "\\n" for every kind of line end."""
    try:
        b" ".decode(encoding or "utf-8", "replace")
    except LookupError:
        raise JudgecError(f"There is no encoding called {encoding!r}.", "Try utf-8, cp1252 or gb18030.") from None
    head, stream = _peek(io.BufferedReader(_Chunks(_as_utf8(stream, name, encoding))))
    start = head.decode("utf-8", "replace")
    if start[:1000].count("\0") > 3 or start.startswith("%PDF"):
        raise JudgecError(f"{name} is not a file of rows.", "Use JSONL, JSON, CSV, TSV, XLSX or Parquet.")
    return start.lstrip("\ufeff"), io.TextIOWrapper(stream, "utf-8", "surrogatepass")


def _as_utf8(stream: IO[bytes], name: str, encoding: str | None) -> Iterator[bytes]:
    """A file may begin with any amount of ASCII, so its encoding is asked for where that ends."""
    chunks, chunk = _chunks_of(stream), b""
    if not encoding:
        for chunk in chunks:
            if not chunk.isascii() or b"\0" in chunk:
                break
            yield chunk
        else:
            return
        chunk += stream.read(HEAD_BYTES)
        encoding = encoding_of(chunk)
        if not encoding.startswith("utf"):
            message = f"{name} is not UTF-8, and was read as {encoding}."
            warn(f"{message} If that is wrong, name the right one with --encoding.")
    for text in codecs.iterdecode(chain([chunk], chunks), encoding, "surrogateescape"):
        yield text.encode("utf-8", "surrogatepass")


def read_lines(text: IO[str]) -> Iterator[str]:
    """Each line with its end, in bounded memory. One that is too long or badly encoded comes as `Damaged`."""
    while line := text.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS and line[-1] != "\n":
            quotes = line.count('"')
            while line and line[-1] != "\n":
                line = text.readline(HEAD_BYTES)
                quotes += line.count('"')
            # A reader of tables must still learn whether the line opened or closed a cell.
            yield _damaged('"' * (quotes % 2) + "\n", too_long())
        else:
            yield line if line.isascii() else checked(line)


def checked(line: str) -> str:
    try:
        line.encode()
    except UnicodeEncodeError:
        return _damaged(line, undecoded())
    # Files that were joined together each bring their byte order mark.
    return line.removeprefix("\ufeff")


def undecoded() -> BadRow:
    return BadRow("The row has bytes that are not in the file's encoding.", "Save it as UTF-8, or give --encoding.")


def _damaged(line: str, problem: BadRow) -> Damaged:
    damaged = Damaged(line)
    damaged.problem = problem
    return damaged
