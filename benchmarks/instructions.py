"""How well the constraints found in a prompt agree with IFEval's own checker, and what finding them costs.

Usage: python benchmarks/instructions.py DATA_FOLDER

The grammar was developed on half of the prompts, chosen by hash; the other half was never read.
"""

import argparse
import hashlib
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from judgec.kit import Case, Text
from judgec.kit.constraints import find_constraints

RESAMPLES = 5000


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def balanced_accuracy(passed: np.ndarray, followed: np.ndarray) -> str:
    """In percent, with a 95% bootstrap interval that resamples each class on its own."""
    random = np.random.default_rng(0)
    right = [passed[followed], ~passed[~followed]]
    samples = sum(random.choice(side, (RESAMPLES, len(side))).mean(axis=1) for side in right) * 50
    low, high = np.percentile(samples, [2.5, 97.5])
    return f"{50 * sum(side.mean() for side in right):.1f} ({low:.1f} to {high:.1f})"


def report_agreement(rows: list[dict[str, Any]]) -> None:
    cases = [Case(row["prompt"], row["response"]) for row in rows]
    verdicts = [{each.check(case.response).met for each in find_constraints(case.prompt)} for case in cases]
    abstained = np.array([not found - {None} for found in verdicts])
    passed = np.array([False not in found for found in verdicts])
    followed = np.array([all(row["follows_strict"]) for row in rows])
    development = np.array([hashlib.sha256(row["prompt"].encode()).digest()[0] % 2 == 0 for row in rows])
    lengths = np.array([len(row["response"]) for row in rows])
    long = lengths > np.median(lengths[development])
    print("| Rows | n | Not followed | Abstained | Balanced accuracy | Longer half passes |\n|---|---|---|---|---|---|")
    for name, chosen in (("Held out", ~development), ("Development", development), ("All", development | True)):
        cells = [name, chosen.sum(), (~followed[chosen]).sum(), abstained[chosen].sum()]
        cells += [balanced_accuracy(guess[chosen], followed[chosen]) for guess in (passed, long)]
        print("|", " | ".join(map(str, cells)), "|")


def report_cost(name: str, prompts: Sequence[str]) -> None:
    def microseconds(work: Any) -> np.ndarray:
        times = np.zeros((3, len(prompts)))
        for attempt, position in np.ndindex(times.shape):
            start = time.perf_counter()
            work(prompts[position])
            times[attempt, position] = time.perf_counter() - start
        return times.min(axis=0) * 1e6

    finding, splitting = microseconds(find_constraints), microseconds(lambda prompt: Text(prompt).words)
    share = np.mean([bool(find_constraints(prompt)) for prompt in prompts])
    print(
        f"{name}: {len(prompts)} prompts, {share:.0%} with constraints; median {np.median(finding):.0f} µs, "
        f"mean {finding.mean():.0f} µs, {finding.sum() / splitting.sum():.1f} times splitting them into words"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    rows = read_rows(data / "instructions/ifeval.jsonl")
    report_agreement(rows)
    print()
    report_cost("ifeval", [row["prompt"] for row in rows])
    for name in ("judgelm", "arena_pool"):
        report_cost(name, list(dict.fromkeys(row["prompt"] for row in read_rows(data / f"pairs/{name}.jsonl"))))


if __name__ == "__main__":
    main()
