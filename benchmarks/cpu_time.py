"""Judging, fitting and starting up, as ratios of CPU time in one run, as Markdown. Unix only.

    python benchmarks/cpu_time.py DATA --peer FOLDER --release CHECKOUT

FOLDER holds `judging_function` programs, which run unsandboxed. CHECKOUT is an earlier judgec. A command's time
includes its start-up and its workers. Each time is the best of a few turns, taken alternately.
"""

import compileall
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click
from peer import plain_function
from speed import best
from speed_rows import write_pairs
from tables import print_table

import judgec
from judgec.data import read_rows
from judgec.kit import Case, Text
from judgec.spec.rows import Row

PAIRS, PEER_PAIRS, CALLS = 10_000, 150, 2000
HERE = Path(__file__).parents[1]
SCORING = """import judgec
with judgec.load('general@1') as judge:
    for n in range({calls}):
        judge.score(f'The Nile flows north, for {{n}} km.', prompt='Which way does the Nile flow?')"""


def own_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def child_seconds(*arguments: object, folder: Path = HERE) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def command(name: str, judge: str, rows: Path) -> Callable[[], float]:
    output = rows.with_name("out.jsonl" if name == "run" else "fitted")
    return partial(child_seconds, "-m", "judgec", name, judge, rows, "-o", output)


def analysing(rows: Sequence[Row], functions: Sequence[Callable[[Case], object]]) -> Callable[[], float]:
    def work() -> None:
        for row in rows:
            prompt = Text(row.prompt)
            for case in (Case(prompt, response) for response in row.responses):
                for function in functions:
                    function(case)

    return lambda: own_seconds(work) * PAIRS / len(rows)


def report_judging(pairs: Path, peer: Path) -> None:
    rows, theirs = list(islice(read_rows(pairs), 2000)), [plain_function(path) for path in sorted(peer.glob("*.py"))]
    programs = []
    for source in judgec.load("general").bundle.sources.values():
        exec(source, namespace := {})
        programs.append(namespace["judge"])

    def peer_work() -> object:
        return [
            function(row.prompt, text) for row in rows[:PEER_PAIRS] for text in row.responses for function in theirs
        ]

    timers = {
        "The peer's programs, with no reading or writing": lambda: own_seconds(peer_work) * PAIRS / PEER_PAIRS,
        "`judgec run general@1`": command("run", "general@1", pairs),
        "`judgec run general`": command("run", "general", pairs),
        "Of that, its programs and the kit": analysing(rows, programs),
        "Of that, `case.gist`": analysing(rows, [lambda case: case.gist]),
        "Only reading the file": partial(own_seconds, lambda: sum(1 for _ in read_rows(pairs))),
    }
    times = best(3, *timers.values())
    table = [
        [name, f"{1e6 * each / PAIRS / 2:,.0f}", f"{times[0] / each:,.1f}"]
        for name, each in zip(timers, times, strict=True)
    ]
    print_table(f"Judging {PAIRS:,} pairs", ["Work", "µs a response", "Times as fast as the peer"], table)


def report_fitting(data: Path, pairs: Path) -> None:
    labels, table = [row.label for row in read_rows(data / "pairs" / "judgelm.jsonl")], []
    for size in (2200, 20_000):
        write_pairs(data, size, pairs)
        records = zip(pairs.read_text(encoding="utf-8").splitlines(), cycle(labels))
        pairs.write_text("".join(json.dumps(json.loads(line) | {"label": label}) + "\n" for line, label in records))
        run, fit = best(2, command("run", "general", pairs), command("fit", "general", pairs))
        table.append([f"{size:,}", f"{run:.1f}", f"{fit:.1f}", f"{fit / run:.2f}"])
    print_table("Fitting", ["Pairs", "`run`, s", "`fit`, s", "Ratio"], table)


def report_start(release: Path) -> None:
    for folder in (release, HERE):  # As an installer does, whatever PYTHONDONTWRITEBYTECODE says.
        compileall.compile_dir(folder / "judgec", quiet=1)
    timers = [
        partial(child_seconds, "-c", SCORING.format(calls=calls), folder=folder)
        for calls in (1, CALLS + 1)
        for folder in (release, HERE)
    ]
    old, new, old_many, new_many = best(7, *timers)
    figures = {"New process to first score, ms": (1e3 * old, 1e3 * new)}
    figures["One warm `score()`, µs"] = 1e6 * (old_many - old) / CALLS, 1e6 * (new_many - new) / CALLS
    table = [[name, f"{was:.0f}", f"{now:.0f}", f"{now / was:.2f}"] for name, (was, now) in figures.items()]
    print_table("`general@1`, against the release", ["Measure", "Release", "Now", "Ratio"], table)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.option("--peer", required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--release", required=True, type=click.Path(exists=True, path_type=Path))
def main(data: Path, peer: Path, release: Path) -> None:
    report_start(release)
    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder, "pairs.jsonl")
        write_pairs(data, PAIRS, pairs)
        report_judging(pairs, peer)
        report_fitting(data, pairs)


if __name__ == "__main__":
    main()
