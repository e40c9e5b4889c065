"""A small reward model trained on a judge's labels, against the same model trained on people's labels.

    python benchmarks/distillation.py DATA_FOLDER

All students learn from pairs/arena_pool.jsonl and are scored on the other pair sets, less any prompt that the pool
holds or that the judge was fitted on. The training settings were fixed beforehand, and are the same for all.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import judgec
from judgec.data import read_rows
from judgec.spec.bundle import fingerprint
from judgec.spec.results import Result
from judgec.spec.rows import Row
from judgec.stats.agreement import mean_of
from judgec.stats.basics import Estimate, group_numbers
from judgec.stats.resampling import rate_interval, weighted_interval
from judgec.training.distill import Training, distill, score_rows
from judgec.training.preferences import DEFAULT_CONFIDENCE, LabelReport, label_rows

MAIN_SETS = ("pandalm", "autoj", "mtbench", "arena_judged", "judgelm", "prometheus")
HARD_SETS = ("llmbar_natural", "llmbar_adversarial", "judgebench", "rmbench_chat")


def credit(row: Row, winner: str | None) -> float:
    return float(winner == row.label) if winner in ("a", "b") else 0.5


def credits(judged: Iterable[tuple[Row, Result]]) -> np.ndarray:
    return np.array([credit(row, result.to_dict()["winner"]) for row, result in judged])


def longer(row: Row) -> str:
    a, b = map(len, row.responses)
    return "a" if a > b else "b" if b > a else "tie"


def cell(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (100 * each for each in estimate)
    return f"{value:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def print_table(columns: dict[str, np.ndarray], rows: list[Row], sets: np.ndarray) -> None:
    groups, main = group_numbers([row.prompt for row in rows]), np.isin(sets, MAIN_SETS)

    def mean_of_sets(values: np.ndarray) -> Estimate:
        kept, names = values[main], sets[main]
        return weighted_interval(
            lambda weights: np.mean([mean_of(kept)(weights * (names == name)) for name in MAIN_SETS]), groups[main]
        )

    print(f"| Set | n | {' | '.join(columns)} |\n|---|---:|{'---|' * len(columns)}")
    for name in (*MAIN_SETS, "**mean of these six**", *HARD_SETS):
        chosen = sets == name if name in sets else main
        figures = [
            rate_interval(mean_of(each[chosen]), groups[chosen]) if name in sets else mean_of_sets(each)
            for each in columns.values()
        ]
        print(f"| {name} | {chosen.sum()} | {' | '.join(map(cell, figures))} |")
    print()
    for name in list(columns)[3:]:
        gap = mean_of_sets(columns[name] - columns["Student of people"])
        print(f"{name}, less the student of people, on the six: {cell(gap, '+')} points.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds pairs/")
    parser.add_argument("--judge", default="general")
    parser.add_argument("--base", default="google/bert_uncased_L-2_H-128_A-2")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    training = Training(options.base, epochs=2, learning_rate=1e-4, batch_size=16, max_length=256, seed=options.seed)

    judge = judgec.load(options.judge)
    pool = list(read_rows(options.data / "pairs/arena_pool.jsonl"))
    seen = judge.bundle.fitted_on | {fingerprint(row.prompt) for row in pool}
    held_out = [
        (name, row)
        for name in (*MAIN_SETS, *HARD_SETS)
        for row in read_rows(options.data / f"pairs/{name}.jsonl")
        if row.label in ("a", "b") and fingerprint(row.prompt) not in seen
    ]
    sets, rows = np.array([name for name, _ in held_out]), [row for _, row in held_out]
    columns = {
        "Longer wins": np.array([credit(row, longer(row)) for row in rows]),
        "The judge": credits(judge.run(rows)),
    }

    lessons = {"Student of people": [row for row in pool if row.label in ("a", "b")]}
    for name, confidence in (("Student of the judge", 0.5), ("Student of its confident labels", DEFAULT_CONFIDENCE)):
        lessons[name] = list(read_rows(list(label_rows(judge, pool, LabelReport(), min_confidence=confidence))))
    print(f"Judge {judge.name} ({judge.hash[:12]}); {training}\n")
    for name, pairs in lessons.items():
        print(f"Training: {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            trained = distill(pairs, Path(folder), training)
            columns[name] = credits(score_rows(folder, rows))
        skew = np.mean([credit(row, longer(row)) for row in pairs])
        print(f"{name}: {trained.pairs} pairs, the chosen longer in {skew:.0%}, {trained.cut} cut to fit.")
    print()
    print_table(columns, rows, sets)


if __name__ == "__main__":
    main()
