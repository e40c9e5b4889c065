"""Any source as numbered records. A file's content decides its format; its name only breaks ties."""

import glob
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, Any

from judgec.data.json_records import Placed, json_records
from judgec.data.streams import open_text, uncompressed
from judgec.data.values import BadRow, plain_value
from judgec.spec.errors import JudgecError

_SHARD = re.compile(
    r"[^._].*\.(jsonl|ndjson|json|csv|tsv|parquet|pq|arrow|xlsx|eval)(\.(gz|bz2|xz|zst))?", re.IGNORECASE
)
_NOT_SHARDS = re.compile(r"(dataset_(infos?|dict)|state)\.json|cache-\w+\.arrow")
_FORMATS = "Use JSONL, JSON, CSV, TSV, XLSX or Parquet."


@dataclass
class Part:
    """One file or collection. `unit` and `has_cells` are known once its first record has been read."""

    name: str
    path: Path | None = None
    items: Iterable[Any] | None = None
    sheet: str | None = None
    encoding: str | None = None
    unit: str = "line"
    # Whether every value is the text of a cell, even a number or a list.
    has_cells: bool = False

    @property
    def repeatable(self) -> bool:
        if self.items is not None:
            return not isinstance(self.items, Iterator)
        return self.path is not None and self.path.is_file()

    def count(self) -> int | None:
        """The number of records, where that costs no reading."""
        if self.items is not None:
            return len(self.items) if hasattr(self.items, "__len__") else None  # type: ignore[arg-type]
        if self.path and self.path.suffix == ".parquet" and self.path.is_file():
            return int(_parquet(self.path, self.name).metadata.num_rows)
        return None

    def records(self, is_column: Callable[[str], bool]) -> Iterator[Placed]:
        if self.items is not None:
            self.unit = "row"
            yield from _memory_records(self.items)
            return
        if self.path is None and sys.stdin.isatty():
            raise JudgecError("Nothing is piped to standard input.", "Name a file, or pipe rows in.")
        try:
            with self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer) as stream:
                yield from self._file_records(stream, is_column)
        except (EOFError, zlib.error, lzma.LZMAError, UnicodeError) as error:
            raise JudgecError(f"{self.name} is cut short or damaged ({error}).", "Copy or save it again.") from None
        except OSError as error:
            raise JudgecError(f"Cannot read {self.name}: {error.strerror or error}.", "Check the file.") from None

    def _file_records(self, raw: IO[bytes], is_column: Callable[[str], bool]) -> Iterator[Placed]:
        head, stream = uncompressed(raw)
        if head.startswith(b"PAR1"):
            self.unit = "row"
            return _parquet_records(self._seekable(head, stream), self.name)
        if head.startswith((b"ARROW1", b"\xff\xff\xff\xff")):
            self.unit = "row"
            return _arrow_records(self._seekable(head, stream), self.name, is_stream=head[0] == 0xFF)
        if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            from judgec.data.eval_logs import inspect_archive
            from judgec.data.workbooks import workbook_records

            content = stream.read()
            if (samples := inspect_archive(content, self.name)) is not None:
                self.unit = "sample"
                return samples
            self.unit, self.has_cells = "row", True
            return workbook_records(content, self.name, self.sheet, is_column)
        if head.startswith(b"version https://git-lfs"):
            raise JudgecError(f"{self.name} is a Git LFS pointer, not the data.", "Run `git lfs pull`.")
        start, text = open_text(stream, self.name, self.encoding)
        if not start.strip():
            return iter(())
        suffixes = {suffix.lower() for suffix in self.path.suffixes[-2:]} if self.path else set()
        looks_json = re.match(r'\s*(```\w*\s*)?(\{\s*["}]|\[\s*[{\[\]])', start) or (
            suffixes & {".jsonl", ".ndjson", ".json"} and re.search(r"^ {0,8}[{\[]", start, re.MULTILINE)
        )
        if looks_json:
            return json_records(start, text, on_unwrap=lambda: setattr(self, "unit", "item"))
        from judgec.data.tables import delimited_records

        self.has_cells = True
        return delimited_records(start, text, self.name, is_column)

    def _seekable(self, head: bytes, content: IO[bytes]) -> Path | IO[bytes]:
        """The file itself, unless its content came from a pipe or had to be unpacked."""
        if self.path and self.repeatable:
            with self.path.open("rb") as stored:
                if stored.read(len(head)) == head:
                    return self.path
        return io.BytesIO(content.read())


def find_parts(source: Any, *, sheet: str | None = None, encoding: str | None = None) -> list[Part]:
    if isinstance(source, str | PathLike):
        if str(source) == "-":
            return [Part("standard input", sheet=sheet, encoding=encoding)]
        return [Part(str(path), path, sheet=sheet, encoding=encoding) for path in find_files(Path(source))]
    if isinstance(source, Mapping) and source and all(type(column) is list for column in source.values()):
        if len({len(column) for column in source.values()}) > 1:
            raise JudgecError("The data's columns differ in length.", "Give each column one value for every row.")
        source = [dict(zip(source, row, strict=True)) for row in zip(*source.values(), strict=True)]
    if isinstance(source, Mapping):
        remedy = f"Pass a list of rows, or one split of a data set. It has: {', '.join(map(str, source))}."
        raise JudgecError("The data is a mapping, not a collection of rows.", remedy)
    if not isinstance(source, Iterable) and not hasattr(source, "to_batches"):
        raise JudgecError(f"Cannot read rows from {type(source).__name__}.", "Pass a path, or a list of dicts.")
    # A data set that is formatted for pandas or Arrow would give tables, not rows.
    return [Part("the data", items=source.with_format(None) if hasattr(source, "with_format") else source)]


def find_files(path: Path) -> list[Path]:
    """A file, or the shards in a folder or under a pattern, with part-2 before part-10."""
    path = path.expanduser()
    if path.is_dir():
        inside = (each for each in path.rglob("*") if not any(p[0] in "._" for p in each.relative_to(path).parts))
        found = [each for each in inside if _SHARD.fullmatch(each.name) and not _NOT_SHARDS.fullmatch(each.name)]
    elif path.exists():
        return [path]
    else:
        found = [Path(each) for each in glob.glob(str(path), recursive=True)]  # noqa: PTH207
    found = [each for each in found if each.is_file() and not each.name.startswith("~$")]
    if found:
        return sorted(found, key=lambda each: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(each)))
    if path.is_dir():
        raise JudgecError(f"The folder {path} has no data files.", _FORMATS)
    raise JudgecError(f"There is no file {path}.", "Check the path.")


def _memory_records(items: Any) -> Iterator[Placed]:
    if hasattr(items, "itertuples"):
        frame = items.reset_index() if any(items.index.names) and items.index.name not in items.columns else items
        items = (dict(zip(frame.columns, row, strict=True)) for row in frame.itertuples(index=False, name=None))
    elif hasattr(items, "to_batches"):
        items = (row for batch in items.to_batches(1024) for row in batch.to_pylist(maps_as_pydicts="lossy"))
    elif hasattr(items, "iter_rows") and hasattr(items, "to_dicts"):
        items = items.iter_rows(named=True)
    for number, item in enumerate(items, 1):
        try:
            record = plain_value(item)
        except BadRow as problem:
            yield number, problem
        else:
            yield number, record if isinstance(record, dict) else BadRow("The row is not a dict.", "Make it one.")


def _parquet(source: Path | IO[bytes], name: str) -> Any:
    import pyarrow
    import pyarrow.parquet

    try:
        return pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
    except pyarrow.ArrowException as error:
        raise JudgecError(f"{name} is not a whole Parquet file ({error}).", "Copy or save it again.") from None


def _parquet_records(source: Path | IO[bytes], name: str) -> Iterator[Placed]:
    import pyarrow

    with _parquet(source, name) as file:
        batches = file.iter_batches(batch_size=512, use_threads=False)
        try:
            yield from _memory_records(row for batch in batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
        except pyarrow.ArrowException as error:
            raise JudgecError(f"{name} is damaged ({error}).", "Copy or save it again.") from None


def _arrow_records(source: Path | IO[bytes], name: str, *, is_stream: bool) -> Iterator[Placed]:
    """Feather files, and the streams that Hugging Face's `save_to_disk` writes."""
    import pyarrow

    try:
        with (pyarrow.ipc.open_stream if is_stream else pyarrow.ipc.open_file)(source) as file:
            batches = file if is_stream else map(file.get_batch, range(file.num_record_batches))
            yield from _memory_records(row for batch in batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
    except pyarrow.ArrowException as error:
        raise JudgecError(f"{name} is damaged ({error}).", "Copy or save it again.") from None
