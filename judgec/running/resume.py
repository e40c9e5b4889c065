"""Results that survive a stop: rows go to OUT.partial as they finish, and become OUT after the last."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from judgec.data.results import CONVERTED, ResultWriter, check_output, open_results
from judgec.data.source import RowSource
from judgec.spec.errors import JudgecError, warn
from judgec.spec.files import unwritable, write_text

RESUME_FORMAT = 2

Line: TypeAlias = dict[str, Any]


class Earlier(NamedTuple):
    """The rows that an interrupted run finished."""

    finished: int
    lines: Iterable[Line]


@contextmanager
def resumable_results(
    path: Path,
    rows: RowSource,
    identity: Mapping[str, Any],
    *,
    inputs: Sequence[Path] = (),
    resume: bool,
    upgrade: Callable[[Line], Line],
) -> Iterator[tuple[ResultWriter, Earlier]]:
    """A writer for the rows that remain, and those that are done.

    `identity` names all that decides the results besides the input, such as "judge" and "options".
    `upgrade` gives a line of an earlier release the fields that it lacks.
    """
    inputs = [*rows.paths, *inputs]
    is_plain = check_output(path, inputs) not in CONVERTED and path.suffix.lower() != ".gz"
    target = path.resolve()
    partial, record = (target.with_name(f"{target.name}.{suffix}") for suffix in ("partial", "resume"))
    for each in (partial, record):
        check_output(each, inputs)
    state = json.loads(json.dumps({"format": RESUME_FORMAT, **identity, "input": _digests(rows.paths)}))
    with _locked(partial, path) as stream:
        has_earlier = record.exists() and partial.stat().st_size > 0
        finished = 0
        if resume and has_earlier:
            is_old = _check_same(record, state, path) < RESUME_FORMAT
            finished = _recover(stream)
            if is_old:
                _rewrite(stream, map(upgrade, _lines(partial, finished)))
                write_text(record, json.dumps(state) + "\n")
        else:
            if has_earlier:
                warn(f"Starting {path} over. An unfinished run was there, which --resume would have continued.")
            stream.truncate(0)
            write_text(record, json.dumps(state) + "\n")
        try:
            yield ResultWriter(stream), Earlier(finished, _lines(partial, finished))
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
        raise unwritable(path, error) from None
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
        warn(f"The finished rows are kept in {partial.name}. Add --resume to go on.")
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


def _check_same(record: Path, state: dict[str, Any], path: Path) -> int:
    """Returns the format of the earlier run."""
    try:
        earlier = dict(json.loads(record.read_bytes()))
    except (ValueError, TypeError):
        earlier = {}
    version = 1 if earlier.get("format") == 1 else RESUME_FORMAT
    # Format 1 recorded less.
    compared = {name: state[name] for name in ("judge", "options", "input")} if version == 1 else state
    if changed := [name for name, value in compared.items() if earlier.get(name) != value]:
        message = f"Cannot resume {path}: the {' and the '.join(changed)} changed since that run began."
        raise JudgecError(message, "Put that back, or leave out --resume to start over.")
    return version


def _recover(stream: IO[bytes]) -> int:
    """Counts the whole rows, and cuts off whatever a kill or a full disk left after them."""
    count = end = stream.seek(0)
    for line in stream:
        try:
            is_whole = line.endswith(b"\n") and {"id", "status"} <= json.loads(line).keys()
        except (ValueError, AttributeError):
            break
        if not is_whole:
            break
        count, end = count + 1, end + len(line)
    stream.seek(end)
    stream.truncate()
    return count


def _lines(partial: Path, count: int) -> Iterator[Line]:
    with partial.open("rb") as stream:
        yield from map(json.loads, islice(stream, count))


def _rewrite(stream: IO[bytes], lines: Iterable[Line]) -> None:
    """In place, as the file holds the lock. A kill on the way costs only the time to judge those rows again."""
    with tempfile.TemporaryFile() as spool:
        for line in lines:
            ResultWriter(spool).write(line)
        spool.seek(0)
        stream.truncate(0)
        shutil.copyfileobj(spool, stream)
    stream.flush()
