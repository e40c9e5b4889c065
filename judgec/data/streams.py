"""Bytes to lines of text: compression, encodings and line ends."""

import codecs
import io
import lzma
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from judgec.data.values import MAX_ROW_CHARACTERS, BadRow, too_long
from judgec.spec.errors import JudgecError, JudgecWarning

HEAD_BYTES = 1 << 16

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LEGACY_ENCODINGS = ["cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\0-\x7f\ud800-\udfff]")


class Damaged(str):
    """A line, or the start of a long one, that must not be taken for what was written."""

    problem: BadRow


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were already read from it put back in front."""

    def __init__(self, head: bytes, rest: IO[bytes], damage: tuple[type[Exception], ...]) -> None:
        self._head, self._rest, self._damage = io.BytesIO(head), rest, damage

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._head.readinto(buffer):
            return count
        try:
            chunk = getattr(self._rest, "read1", self._rest.read)(len(buffer))
        except self._damage as error:
            raise EOFError(error) from None
        buffer[: len(chunk)] = chunk
        return len(chunk)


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
    """`damage` is how this kind of stream reports a broken file."""
    head = stream.read(HEAD_BYTES)
    return head, io.BufferedReader(_Rejoined(head, stream, damage), HEAD_BYTES)


def open_text(head: bytes, stream: IO[bytes], name: str, encoding: str | None) -> tuple[str, IO[str]]:
    """The start of the text, and a stream of all of it with "\\n" for every kind of line end."""
    encoding = encoding or _detect(head, name)
    try:
        text = io.TextIOWrapper(stream, encoding, "surrogateescape")
    except LookupError:
        raise JudgecError(f"There is no encoding called {encoding!r}.", "Try utf-8, cp1252 or gb18030.") from None
    start = head.decode(encoding, "replace")
    if start[:1000].count("\0") > 3 or start.startswith("%PDF"):
        raise JudgecError(f"{name} is not a file of rows.", "Use JSONL, JSON, CSV, TSV, XLSX or Parquet.")
    return start.lstrip("\ufeff"), text


def _detect(head: bytes, name: str) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    start = head[:40]
    if start[1::2].count(0) > len(start) // 4 and 0 not in start[::2]:
        return "utf-16-le"
    if start[::2].count(0) > len(start) // 4 and 0 not in start[1::2]:
        return "utf-16-be"
    if head.isascii() or b"\0" in start:
        return "utf-8"
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(head)
    undecoded = len(UNDECODED.findall(text))
    return _guess_legacy(head, name) if undecoded > len(_DECODED.findall(text)) else "utf-8"


def _guess_legacy(sample: bytes, name: str) -> str:
    runs = re.findall(rb"[\x80-\xff]+", sample)
    # Western text has accents and quotation marks one at a time; other scripts have runs of high bytes.
    if sum(map(len, runs)) < 1.5 * len(runs) and not re.search(rb"(?:[\x81-\x9f][\x40-\xfc]){4}", sample):
        encoding = min(("cp1252", "mac_roman"), key=lambda candidate: _oddness(sample.decode(candidate, "replace")))
    else:
        from charset_normalizer import from_bytes

        lines = b"\n".join(line for line in sample.splitlines()[:-1] or [sample] if not line.isascii())
        best = from_bytes(lines or sample, cp_isolation=_LEGACY_ENCODINGS).best()
        encoding = best.encoding if best else "cp1252"
    message = f"{name} is not UTF-8, and was read as {encoding}. If that is wrong, name the right one with --encoding."
    warnings.warn(message, JudgecWarning, stacklevel=2)
    return encoding


def _oddness(text: str) -> int:
    """How often an accented capital follows a small letter, or a rare character appears."""
    return len(re.findall("[a-z][À-ÖØ-Þ]|[\ufffdŽƒ†‡ˆ‰‹›˜ŸÐ]", text))


def read_lines(text: IO[str], name: str) -> Iterator[str]:
    """Each line with its end, in bounded memory. One that is too long or badly encoded comes as `Damaged`."""
    only_ascii, late_encoding = text.encoding == "utf-8", None  # type: ignore[attr-defined]
    while line := text.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS and line[-1] != "\n":
            yield _damaged(line[:100] + "\n", too_long())
            while (rest := text.readline(HEAD_BYTES)) and rest[-1] != "\n":
                pass
            continue
        if not line.isascii():
            try:
                line.encode()
                only_ascii = False
            except UnicodeEncodeError:
                if only_ascii and not late_encoding:
                    late_encoding = _guess_legacy(line.encode("utf-8", "surrogateescape"), name)
                line = _decode_again(line, late_encoding)
            if line[0] == "\ufeff" and type(line) is str:
                # Files that were joined together each bring their byte order mark.
                line = line[1:]
        yield line


def _decode_again(line: str, encoding: str | None) -> str:
    if encoding:
        try:
            return line.encode("utf-8", "surrogateescape").decode(encoding)
        except UnicodeError:
            pass
    problem = BadRow("The row has bytes that are not in the file's encoding.", "Save it as UTF-8, or give --encoding.")
    return _damaged(UNDECODED.sub("\ufffd", line), problem)


def _damaged(line: str, problem: BadRow) -> Damaged:
    damaged = Damaged(line)
    damaged.problem = problem
    return damaged
