"""Results that survive a stop: rows go to OUT.partial as they finish, and become OUT after the last."""

import hashlib
import json
import os
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from judgec.data.results import CONVERTED, ResultWriter, check_output, open_results
from judgec.data.source import RowSource
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.files import write_text
from judgec.spec.results import Result, read_result

RESUME_FORMAT = 1


@contextmanager
def resumable_results(
    path: Path | None,
    rows: RowSource,
    identity: Mapping[str, Any],
    *,
    inputs: Sequence[Path] = (),
    resume: bool,
    on_earlier: Callable[[str | int, Result], None],
) -> Iterator[ResultWriter]:
    """A writer for the rows that remain. `on_earlier` is first shown each row that an earlier run finished.

    `identity` names all that decides the results besides the input, such as "judge" and "options".
    """
    inputs = [*rows.paths, *inputs]
    if path is None or str(path) == "-" or (path.exists() and not path.is_file()) or not rows.repeatable:
        if resume:
            raise JudgecError("--resume works from files to a file.", "Name the data's file, and give -o FILE.")
        with open_results(path, inputs=inputs) as writer:
            yield writer
        return
    is_plain = check_output(path, inputs) not in CONVERTED and path.suffix.lower() != ".gz"
    target = path.resolve()
    partial, record = (target.with_name(f"{target.name}.{suffix}") for suffix in ("partial", "resume"))
    for each in (partial, record):
        check_output(each, inputs)
    state = json.loads(json.dumps({"format": RESUME_FORMAT, **identity, "input": _digests(rows.paths)}))
    with _locked(partial, path) as stream:
        has_earlier = record.exists() and partial.stat().st_size > 0
        if resume and has_earlier:
            _check_same(record, state, path)
            _recover(stream, on_earlier)
        else:
            if has_earlier:
                message = f"Starting {path} over. An unfinished run was there, which --resume would have continued."
                warnings.warn(message, JudgecWarning, stacklevel=3)
            stream.truncate(0)
            write_text(record, json.dumps(state) + "\n")
        try:
            yield ResultWriter(stream)
            stream.flush()
            os.fsync(stream.fileno())
            if not is_plain:
                stream.seek(0)
                with open_results(path) as writer:
                    shutil.copyfileobj(stream, writer.stream)
        except BaseException:
            _keep_or_clear(stream, partial, record)
            raise
        if sys.platform == "win32":
            stream.close()
        if is_plain:
            partial.replace(target)
        partial.unlink(missing_ok=True)
        record.unlink(missing_ok=True)


@contextmanager
def _locked(partial: Path, path: Path) -> Iterator[IO[bytes]]:
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        stream = partial.open("a+b")
    except OSError as error:
        raise JudgecError(f"Cannot write {path}: {error.strerror}.", "Choose another place.") from None
    try:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise JudgecError(f"Another run is writing {path}.", "Wait for it, or choose another name.") from None
            except OSError:
                # Some network file systems have no locks.
                pass
        yield stream
    finally:
        # On a full disk, closing fails as the last write did.
        with suppress(OSError):
            stream.close()


def _keep_or_clear(stream: IO[bytes], partial: Path, record: Path) -> None:
    with suppress(OSError):
        stream.flush()
    if partial.stat().st_size:
        warnings.warn(
            f"The finished rows are kept in {partial.name}. Add --resume to go on.", JudgecWarning, stacklevel=4
        )
    else:
        partial.unlink()
        record.unlink(missing_ok=True)


def _digests(paths: Sequence[Path]) -> list[tuple[str, str]]:
    """Names count too, because an error row names its file."""
    digests = []
    for path in paths:
        with path.open("rb") as stream:
            digests.append((str(path), hashlib.file_digest(stream, "sha256").hexdigest()))
    return digests


def _check_same(record: Path, state: dict[str, Any], path: Path) -> None:
    try:
        earlier = dict(json.loads(record.read_bytes()))
    except (ValueError, TypeError):
        earlier = {}
    if changed := [name for name in state if earlier.get(name) != state[name]]:
        message = f"Cannot resume {path}: the {' and the '.join(changed)} changed since that run began."
        raise JudgecError(message, "Put that back, or leave out --resume to start over.")


def _recover(stream: IO[bytes], on_earlier: Callable[[str | int, Result], None]) -> None:
    """Keeps the whole rows, and cuts off whatever a kill or a full disk left after them."""
    end = stream.seek(0)
    for line in stream:
        try:
            row = json.loads(line)
            row_id, result = row["id"], read_result(row)
        except (ValueError, KeyError, TypeError):
            break
        if not line.endswith(b"\n"):
            break
        on_earlier(row_id, result)
        end += len(line)
    stream.seek(end)
    stream.truncate()
