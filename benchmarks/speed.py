"""Every speed figure, side by side in one run, as Markdown. Unix only.

    python benchmarks/speed.py DATA --peer FOLDER

FOLDER holds `judging_function` programs, which also run unsandboxed. Each time is the best of a few turns, and the
two sides of a ratio take their turns alternately.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import click
from peer import peer_seconds
from speed_rows import long_responses, write_pairs
from tables import print_table

import judgec
from judgec.compiler.foreign import import_programs
from judgec.data import read_rows
from judgec.judges_library.search import BUNDLED
from judgec.kit import Case, Text
from judgec.spec.rows import Row

PAIRS, PART_CHARS = 10_000, 100_000
ONE_CASE = (
    "import judgec; judgec.load('general').score('The Nile flows north.', prompt='Which way does the Nile flow?')"
)
# A child's peak memory starts from its parent's, so a small process launches each command.
LAUNCHER = """import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stderr=subprocess.DEVNULL).pid, 0)
print(usage.ru_maxrss)
sys.exit(status != 0)"""

Measure = tuple[str, str, str, str]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best(turns: int, *timers: Callable[[], float]) -> list[float]:
    return [min(times) for times in zip(*[[timer() for timer in timers] for _ in range(turns)], strict=True)]


def timer(work: Callable[..., object], *arguments: object) -> Callable[[], float]:
    return partial(seconds, partial(work, *arguments))


def python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True)


def run_general(rows: Path, workers: int = 1) -> float:
    """The whole command. Gives the peak megabytes of its largest process."""
    command = [sys.executable, "-m", "judgec", "run", "general", rows, "-o", rows.with_name("out.jsonl")]
    peak = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, *command, "--workers", str(workers)])
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def two_workers(pairs: Path) -> Iterator[Measure]:
    one, two = best(3, timer(run_general, pairs), timer(run_general, pairs, 2))
    yield "Two workers against one", "at least 1.7", f"{one / two:.2f}", f"{PAIRS / two:,.0f} pairs/s"


def sandbox_cost(judge: judgec.Judge, rows: Sequence[Row]) -> Iterator[Measure]:
    functions = []
    for source in judge.bundle.sources.values():
        namespace: dict[str, Any] = {}
        exec(source, namespace)
        functions.append(namespace["judge"])

    def unsandboxed() -> None:
        for row in rows:
            prompt = Text(row.prompt)
            for response in row.responses:
                case = Case(prompt, response)
                for function in functions:
                    function(case)

    inside, outside = best(3, timer(lambda: sum(1 for _ in judge.outcomes(rows))), timer(unsandboxed))
    detail = f"{inside / len(rows) / 2 * 1e6:.0f} µs a response"
    yield "Its programs with and without the sandbox", "at most 1.15", f"{inside / outside:.2f}", detail


def imported_peer(peer: Path, rows: Sequence[Row]) -> Iterator[Measure]:
    with judgec.Judge(import_programs([peer], "peer").bundle) as judge:
        inside, outside = best(15, timer(lambda: list(judge.run(rows))), partial(peer_seconds, peer, rows))
    detail = f"{len(rows) / inside:.1f} pairs/s"
    yield "The peer imported and sandboxed, against plain `exec`", "at most 1", f"{inside / outside:.2f}", detail


def single_calls(judge: judgec.Judge, rows: Sequence[Row]) -> Iterator[Measure]:
    cold, numpy = best(15, timer(python, ONE_CASE), timer(python, "import numpy"))
    yield (
        "New process to first score, against `import numpy`",
        "at most 2",
        f"{cold / numpy:.2f}",
        f"{cold * 1e3:.0f} ms",
    )
    cases = [row.cases()[0] for row in rows]
    one_by_one = timer(lambda: [judge.score(case.response, prompt=case.prompt) for case in cases])
    alone, together = best(3, one_by_one, timer(judge.score_cases, cases))
    detail = f"{alone / len(cases) * 1e6:.0f} µs"
    yield "One warm `score()` against a batch", "at most 3", f"{alone / together:.2f}", detail


def many_rows(data: Path, pairs: Path) -> Iterator[Measure]:
    more = pairs.with_name("more.jsonl")
    write_pairs(data, 10 * PAIRS, more)
    peaks: dict[Path, float] = {}
    few, many = best(1, *(timer(lambda path: peaks.update({path: run_general(path)}), path) for path in (pairs, more)))
    yield "100,000 rows against 10,000: time", "at most 11", f"{many / few:.1f}", f"{many:.0f} s"
    yield "The same: peak memory", "1", f"{peaks[more] / peaks[pairs]:.2f}", f"{peaks[more]:.0f} MB"


def long_texts(data: Path, row: Row) -> Iterator[Measure]:
    """Each 1 MB response against its own ten parts, so that both sides hold the same kinds of text."""
    ratios, responses = {}, long_responses(data, 10 * PART_CHARS)
    for entry in BUNDLED.entries():
        with judgec.load(entry.label) as judge:

            def score(texts: list[str], judge: judgec.Judge = judge) -> None:
                prompt = f"{row.prompt}\nAnswer in under 100 words."
                for text in texts:
                    result = judge.score(text, prompt=prompt, context=row.responses[0], reference=row.responses[1])
                    if result.errors:
                        raise click.ClickException(f"{judge.name}: {result.errors[0]}")

            for form, response in responses.items():
                parts = [response[at : at + PART_CHARS] for at in range(0, len(response), PART_CHARS)]
                in_parts, whole = best(5, timer(score, parts), timer(score, [response]))
                ratios[f"`{entry.name}`, {form}, {whole:.2f} s"] = whole / (in_parts / len(parts))
    worst = max(ratios, key=ratios.__getitem__)
    detail = f"{sum(ratio <= 12 for ratio in ratios.values())} of {len(ratios)} are within 12"
    yield "A response of 1 MB against 100 KB, median", "at most 12", f"{median(ratios.values()):.1f}", detail
    yield "The same, worst judge and form", "at most 12", f"{ratios[worst]:.1f}", worst


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--peer", required=True, type=click.Path(exists=True, path_type=Path))
def main(data: Path, peer: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, judgec.load("general") as judge:
        pairs = Path(folder, "pairs.jsonl")
        write_pairs(data, PAIRS, pairs)
        rows = list(islice(read_rows(pairs), 3000))
        measures = (
            two_workers(pairs),
            sandbox_cost(judge, rows),
            imported_peer(peer, rows[:60]),
            single_calls(judge, rows[:1000]),
            many_rows(data, pairs),
            long_texts(data, rows[0]),
        )
        title = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
        print_table(title, ["Measure", "Target", "Ratio", "Detail"], (line for lines in measures for line in lines))


if __name__ == "__main__":
    main()
