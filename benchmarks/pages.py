"""What the page of a long run costs, and whether the studio's order of rows saves labels.

Usage: python benchmarks/pages.py run [--rows N]
       python benchmarks/pages.py order DATA_FOLDER [--splits N]

`run` needs Linux, Playwright and Chromium. `order` plays a person who gives a set's own labels, for a judge whose
weights start equal, and scores each refit on the prompts of another third of the set.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import judgec
from judgec.data import read_rows
from judgec.evaluation.fitting import fit
from judgec.evaluation.labelled_set import LabelledSet, group_key
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle, sha256
from judgec.spec.listener import SILENT
from judgec.spec.manifest import Voting
from judgec.studio.choosing import Informativeness
from judgec.studio.scores import Scores

EXAMPLES = Path(__file__).parents[1] / "examples"
SETS = ("pandalm", "autoj", "mtbench", "judgelm", "prometheus")
BUDGETS = (20, 50)
TIMED_CLICK = "one => { const start = performance.now(); one.click(); one.offsetTop; return performance.now() - start }"


def timed_run(*arguments: object) -> tuple[float, float]:
    """Seconds, and the main process's peak memory. `ru_maxrss` would count this process's memory too."""
    script = "from judgec.cli.main import main; main(standalone_mode=False); print(open('/proc/self/status').read())"
    started = time.perf_counter()
    command = [sys.executable, "-c", script, "run", EXAMPLES / "judges/support", *arguments]
    status = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return time.perf_counter() - started, float(status.split("VmHWM:")[1].split()[0]) / 1024


def measure_run(count: int) -> None:
    from playwright.sync_api import sync_playwright

    replies = [json.loads(line) for line in (EXAMPLES / "pairs/ratings.jsonl").read_text().splitlines()]
    print(
        "| Rows | Time, against no page | Memory, against no page | File | Opens in | Sorts in |\n" + "|---" * 6 + "|"
    )
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        data, results, html = (Path(name) / each for each in ("rows.jsonl", "results.jsonl", "run.html"))
        for size in (count // 100, count):
            rows = enumerate(islice(cycle(replies), size))
            data.write_text("".join(json.dumps({**row, "id": f"row-{at}"}) + "\n" for at, row in rows))
            plain, paged = timed_run(data, "-o", results), timed_run(data, "-o", results, "--html", html)
            page = browser.new_page()
            page.goto(html.as_uri())
            opens = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd") / 1000
            sorts = page.get_by_role("button", name="score", exact=True).evaluate(TIMED_CLICK) / 1000
            ratios = " | ".join(f"{one / other:.2f}×" for one, other in zip(paged, plain, strict=True))
            print(f"| {size:,} | {ratios} | {html.stat().st_size / 1e6:.1f} MB | {opens:.2f} s | {sorts:.2f} s |")


def unfitted(bundle: Bundle) -> Bundle:
    criteria = tuple(
        replace(each, weight=1.0, programs=tuple(replace(entry, weight=1.0) for entry in each.programs))
        for each in bundle.manifest.criteria
    )
    return replace(bundle, manifest=replace(bundle.manifest, criteria=criteria, voting=Voting()), fitted_text="")


def measure_order(folder: Path, splits: int) -> None:
    bundle = unfitted(judgec.load("general").bundle)
    headers = [f"{budget} {order}" for budget in BUDGETS for order in ("at random", "informative")]
    print("| Set | Longer wins | No labels |", " | ".join(headers), "|\n" + "|---" * (3 + len(headers)) + "|")
    table = []
    for name in SETS:
        rows = {str(at): row for at, row in enumerate(read_rows(folder / f"pairs/{name}.jsonl"))}
        with Judge(bundle) as judge:
            scores = Scores(rows, judge, SILENT)
        table.append([one_split(bundle, rows, scores, split) for split in range(splits)])
        print(f"| {name} |", " | ".join(f"{100 * each:.1f}" for each in np.mean(table[-1], axis=0)), "|", flush=True)
    print("| mean |", " | ".join(f"{100 * each:.1f}" for each in np.mean(table, axis=(0, 1))), "|")


def one_split(bundle: Bundle, rows: dict, scores: Scores, split: int) -> list[float]:
    keys, ratings = (
        list(rows),
        {key: label.ratings for key, label in zip(rows, LabelledSet.read(rows.values()).labels, strict=True)},
    )
    is_tested = np.array([int(sha256(f"{split}{group_key(row)}"), 16) % 3 == 0 for row in rows.values()])
    tested = [key for key, chosen in zip(keys, is_tested, strict=True) if chosen and rows[key].label != "tie"]
    truth = np.array([1 if rows[key].label == "a" else -1 for key in tested])

    def accuracy(positions: list[int]) -> float:
        labelled = scores.observed(bundle, [keys[at] for at in positions], ratings)
        fitted = fit(bundle, labelled, hold_out=False).bundle if positions else bundle
        sides = [{"a": 1, "b": -1}.get(each.result.winner, 0) for each in scores.observed(fitted, tested, {})]
        return float(np.mean(0.5 + 0.5 * truth * sides))

    worth = Informativeness(bundle.manifest, scores.observed(bundle, keys, {}))
    informative: list[int] = []
    while len(informative) < max(BUDGETS):
        known = np.isin(np.arange(len(keys)), informative)
        informative.append(int(np.where(known | is_tested, -1, worth.given(known)).argmax()))
    at_random = np.random.default_rng(split).permutation(np.flatnonzero(~is_tested)).tolist()
    longer = np.sign([len(rows[key].responses[0]) - len(rows[key].responses[1]) for key in tested])
    fitted = [accuracy(order[:budget]) for budget in BUDGETS for order in (at_random, informative)]
    return [float(np.mean(0.5 + 0.5 * truth * longer)), accuracy([]), *fitted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run").add_argument("--rows", type=int, default=100_000)
    order = commands.add_parser("order")
    order.add_argument("data", type=Path)
    order.add_argument("--splits", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.command == "run":
        measure_run(arguments.rows)
    else:
        measure_order(arguments.data, arguments.splits)


if __name__ == "__main__":
    main()
