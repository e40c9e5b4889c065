"""`judgec run --engine ray`: Ray's workers read and judge the shards, and results come back in input order."""

import logging
import os
import pickle
import site
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from judgec.data.source import RecordRows, RowSource
from judgec.judging.judge import Judge
from judgec.spec import files
from judgec.spec.errors import JudgecError
from judgec.spec.results import Result
from judgec.spec.rows import Row

_PIECES_PER_CPU = 4
_FEWEST_ROWS = 200
_ROWS_PER_MESSAGE = 500
# Ray reads these when it is imported, and its processes inherit them.
_QUIET = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_DATA_USAGE_DISABLED": "1"}
# Despite its name, this makes Ray use loopback on every system, rather than look for a route to the internet.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


class _Piece(NamedTuple):
    """Rows `start` to `stop` of one shard, whose first row is number `first_number` of the whole input."""

    shard: RecordRows
    start: int
    stop: int
    first_number: int


def run_on_ray(judge: Judge, rows: RowSource, *, reasons: bool = False, skip: int = 0) -> Iterator[tuple[Row, Result]]:
    """The result of each row after the first `skip`. Only a row's id and shape come back; its texts stay behind."""
    if not isinstance(rows, RecordRows) or not rows.paths or not rows.repeatable:
        raise JudgecError("Ray's workers read the data from files.", "Give files, with no pipe, --versus or --prompts.")
    # A Ray task is one CPU's work, whatever the judge was loaded with.
    single = judge.changed(workers=1)
    # Ray prints news of dead workers to standard output, where the results may be going.
    with redirect_stdout(sys.stderr), cluster(judge.workers) as ray:
        try:
            shards = rows.shards()
            counts = ray.get([ray.remote(_count).remote(shard) for shard in shards])
            rows.total = sum(counts)
            pieces = _pieces(shards, counts, skip, int(ray.cluster_resources().get("CPU", 1)))
            if pieces:
                yield from _results(ray, partial(_judge_piece, judge=single, reasons=reasons), pieces)
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            if isinstance(cause, JudgecError):
                raise cause from None
            reason = str(cause or error).strip().splitlines()[-1]
            raise JudgecError(f"Ray failed: {reason}", "Check that every node has judgec and sees the files.") from None


@contextmanager
def cluster(workers: int) -> Iterator[Any]:
    """Ray, connected: as it already is, to RAY_ADDRESS, or else to a new cluster that stays on this machine."""
    is_local = os.environ.get("RAY_ADDRESS", "local") == "local"
    with _environment(_QUIET | (_LOOPBACK if is_local else {})):
        try:
            import ray
            import ray.data
        except ImportError:
            raise JudgecError("Ray is not installed.", "Install judgec with its `ray` extra.") from None
        if ray.is_initialized():
            yield ray
            return
        with tempfile.TemporaryDirectory(prefix="judgec-ray-") as home:
            try:
                if is_local:
                    _start_local(ray, workers, Path(home))
                else:
                    ray.init(logging_level=logging.ERROR, log_to_driver=False)
                yield ray
            except ConnectionError as error:
                raise JudgecError(f"Cannot reach Ray ({error}).", "Check RAY_ADDRESS, or unset it.") from None
            finally:
                ray.shutdown()


def _start_local(ray: Any, workers: int, home: Path) -> None:
    from ray._private import ray_constants

    if ray_constants.ENABLE_RAY_CLUSTER:
        remedy = "Call ray.init() yourself, or leave importing Ray to judgec."
        raise JudgecError("Ray was imported earlier, so a new cluster would listen beyond this machine.", remedy)
    # Even with usage reports off, Ray asks the clouds' metadata servers where it runs, unless this file says.
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    # Workers inherit that home, and must still find the user's packages, local models and cached answers.
    kept = {
        "PYTHONUSERBASE": site.getuserbase(),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
        "JUDGEC_HOME": str(files.home()),
    }
    with _environment({"HOME": str(home), "USERPROFILE": str(home), **kept}):
        ray.init(
            address="local",
            num_cpus=workers,
            # Accelerators are of no use here, and finding a TPU also leads Ray to a metadata server.
            num_gpus=0,
            resources={"TPU": 0},
            include_dashboard=False,
            logging_level=logging.ERROR,
            log_to_driver=False,
        )


@contextmanager
def _environment(settings: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in settings}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def _pieces(shards: list[RecordRows], counts: list[int], skip: int, cpus: int) -> list[_Piece]:
    """Large shards are cut, so that even one file keeps every CPU busy."""
    size = max(_FEWEST_ROWS, -((skip - sum(counts)) // (_PIECES_PER_CPU * cpus)))
    pieces, before = [], 0
    for shard, count in zip(shards, counts, strict=True):
        starts = range(max(0, skip - before), count, size)
        pieces += [_Piece(shard, start, min(count, start + size), before + 1) for start in starts]
        before += count
    return pieces


def _results(ray: Any, judge_piece: Any, pieces: list[_Piece]) -> Iterator[tuple[Row, Result]]:
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    work = [{"piece": ray.cloudpickle.dumps(piece)} for piece in pieces]
    data = ray.data.from_items(work, override_num_blocks=len(work))
    data.context.execution_options.preserve_order = True
    data.context.enable_progress_bars = data.context.print_on_execution_start = False
    for message in data.flat_map(judge_piece).iter_rows():
        yield from pickle.loads(message["results"])


def _count(shard: RecordRows) -> int:
    return shard.count()


def _judge_piece(work: dict[str, bytes], *, judge: Judge, reasons: bool) -> Iterator[dict[str, bytes]]:
    shard, start, stop, first_number = pickle.loads(work["piece"])
    judged = judge.run(shard.between(start, stop, first_number=first_number), reasons=reasons)
    while results := [
        (Row(row.id, row.shape, notes=row.notes), result) for row, result in islice(judged, _ROWS_PER_MESSAGE)
    ]:
        yield {"results": pickle.dumps(results)}
