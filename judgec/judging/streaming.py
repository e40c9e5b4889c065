"""Keeping workers busy on a stream of rows, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from judgec.runtime.sandbox import Outcome
from judgec.spec.rows import CaseInput, Row

_BATCH_CASES, _BATCH_CHARS = 128, 500_000


def stream_outcomes(
    rows: Iterable[Row], run: Callable[[list[CaseInput]], list[Outcome]], workers: int
) -> Iterator[tuple[Row, list[Outcome]]]:
    """Each row with the outcomes of its cases. While workers score, this thread reads and writes."""
    pool = ThreadPoolExecutor(workers, thread_name_prefix="judgec")
    pending: deque[tuple[list[Row], Future[list[Outcome]]]] = deque()

    def finish_oldest() -> Iterator[tuple[Row, list[Outcome]]]:
        batch, future = pending.popleft()
        outcomes = iter(future.result())
        return ((row, list(islice(outcomes, len(row.responses)))) for row in batch)

    try:
        for batch in _batches(rows):
            pending.append((batch, pool.submit(run, [case for row in batch for case in row.cases()])))
            while pending and (len(pending) > 2 * workers or pending[0][1].done()):
                yield from finish_oldest()
        while pending:
            yield from finish_oldest()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    cases = chars = 0
    for row in rows:
        batch.append(row)
        cases += len(row.responses) or 1
        chars += len(row.prompt) + len(row.context) + sum(map(len, row.responses))
        for trace in filter(None, row.traces):
            chars += sum(len(call["result"] or "") for call in trace.calls)
        if cases >= _BATCH_CASES or chars >= _BATCH_CHARS:
            yield batch
            batch, cases, chars = [], 0, 0
    if batch:
        yield batch
