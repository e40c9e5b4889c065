"""The `tests` judge against recorded executions, with its speed and every disagreement, as Markdown.

python benchmarks/code_tests.py DATA
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

import numpy as np
from tables import print_table

import judgec
from judgec.stats.basics import group_numbers
from judgec.stats.resampling import weighted_interval


def main(data: Path, workers: int) -> None:
    rows = list(map(json.loads, (data / "code/humaneval.jsonl").read_text(encoding="utf-8").splitlines()))
    inputs = [{field: row[field] for field in ("prompt", "response", "tests")} for row in rows]
    started = time.perf_counter()
    with judgec.load("tests", run_code=True, workers=workers) as judge:
        results = [result for _, result in judge.run(inputs, reasons=True)]
    seconds = time.perf_counter() - started
    groups, lengths = group_numbers([row["group"] for row in rows]), [len(row["response"]) for row in rows]

    def agreement(verdicts: list) -> str:
        agrees = np.array([verdict == row["passed"] for verdict, row in zip(verdicts, rows, strict=True)])
        return "{:.1f} ({:.1f}–{:.1f})".format(*weighted_interval(lambda w: 100 * w @ agrees / w.sum(), groups))

    guesses = (lengths > np.median(lengths), [row["llm_passed"] for row in rows], [each.passed for each in results])
    timeouts = sum("time limit" in each.reasons[0].text for each in results)
    header = ["n", "Longer half passes", "GPT-3.5", "`tests`", "Rows a second", "Timed out"]
    print_table("Agreement", header, [[len(rows), *map(agreement, guesses), f"{len(rows) / seconds:.1f}", timeouts]])
    differing = Counter(
        (row["group"], row["passed"], result.reasons[0].text.replace("|", "\\|"))
        for row, result in zip(rows, results, strict=True)
        if result.passed != row["passed"]
    )
    print_table("Disagreements", ["Task", "Recorded", "Here", "Rows"], [[*key, n] for key, n in differing.items()])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--workers", type=int, default=1)
    main(**vars(parser.parse_args()))
