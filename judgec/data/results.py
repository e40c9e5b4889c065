"""Result files: written whole or not at all, and read back to the rows that were written."""

import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from judgec.data.records import Part, find_parts
from judgec.data.values import BadRow
from judgec.spec.errors import JudgecError
from judgec.spec.files import atomic_open
from judgec.spec.results import RESULT_FORMAT

# Formats that are made from JSON Lines once the last row is known.
CONVERTED = (".csv", ".tsv", ".parquet", ".json")
_encode = json.JSONEncoder(ensure_ascii=False).encode


class ResultWriter:
    """Writes each row as one line of JSON."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream

    def write(self, row: dict[str, Any]) -> None:
        # Half of a surrogate pair has no UTF-8, and its backslash form is JSON's own escape.
        self.stream.write(f"{_encode(row)}\n".encode("utf-8", "backslashreplace"))


@contextmanager
def open_results(path: Path | None, *, inputs: Sequence[Path] = ()) -> Iterator[ResultWriter]:
    """A writer to standard output (None or "-"), or to a file that appears only if the block ends well.

    The suffix chooses JSONL, JSON, CSV, TSV or Parquet; ".gz" after it compresses.
    """
    if path is None or str(path) == "-":
        sys.stdout.flush()
        yield ResultWriter(sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    path = Path(path)
    suffix = check_output(path, inputs)
    is_device = path.exists() and not path.is_file()
    with ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(path.open("wb") if is_device else atomic_open(path.resolve()))
        if path.suffix.lower() == ".gz":
            import gzip

            # With no name or time in the header, the same rows give the same bytes.
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))  # type: ignore[arg-type]
        if suffix not in CONVERTED:
            yield ResultWriter(stream)
            return
        spool = stack.enter_context(tempfile.TemporaryFile(dir=None if is_device else path.resolve().parent))
        yield ResultWriter(spool)
        _convert(spool, stream, suffix)


def check_output(path: Path, inputs: Sequence[Path]) -> str:
    """Refuses a place that would lose an input or that cannot be written. Returns the suffix of its format."""
    if path.is_dir():
        raise JudgecError(f"{path} is a folder.", f"Name a file, such as {path / 'results.jsonl'}.")
    for each in map(Path, inputs):
        if path.is_file() and each.exists() and (path.samefile(each) or each.resolve() in path.resolve().parents):
            raise JudgecError(f"The output {path} would overwrite an input.", "Choose another name or folder.")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in (".xlsx", ".xls", ".ods", ".bz2", ".xz", ".zst", ".zip"):
        raise JudgecError(
            f"Cannot write {suffix} files.", "Use .jsonl, .jsonl.gz, .parquet, or .csv for a spreadsheet."
        )
    return suffix


def _convert(spool: IO[bytes], stream: IO[bytes], suffix: str) -> None:
    from judgec.data import result_tables

    def rows() -> Iterator[dict[str, Any]]:
        spool.seek(0)
        return map(json.loads, spool)

    if suffix == ".parquet":
        result_tables.write_parquet(rows, stream)
    elif suffix == ".json":
        spool.seek(0)
        stream.write(b"[")
        stream.writelines((b",\n" if position else b"\n") + line[:-1] for position, line in enumerate(spool))
        stream.write(b"\n]\n")
    else:
        result_tables.write_csv(rows, stream, "\t" if suffix == ".tsv" else ",")


def read_results(path: Path | str) -> Iterator[dict[str, Any]]:
    """The rows of a result file in any format. A damaged row stops the reading: it must not pass for a missing one."""
    for part in find_parts(path):
        for place, record in part.records(lambda cell: cell.strip().lower() in ("id", "status", "score", "winner")):
            yield _result(part, place, record)


def _result(part: Part, place: int, record: dict[str, Any] | BadRow) -> dict[str, Any]:
    where = f"{part.name}, {part.unit} {place}"
    if isinstance(record, BadRow):
        raise JudgecError(f"{where}: {record.message}", "Write the results again.")
    if part.has_cells or part.unit == "row":
        from judgec.data.result_tables import restore

        try:
            record = restore(record, from_cells=part.has_cells)
        except (ValueError, TypeError, AttributeError, LookupError):
            raise JudgecError(f"{where}: The row's `exact` cell is damaged.", "Write the results again.") from None
    if isinstance(version := record.get("format"), int) and version > RESULT_FORMAT:
        raise JudgecError(f"{where}: The row has format {version}, from a newer judgec.", "Upgrade judgec.")
    return record
