"""`instructions` on model-written paraphrases of constraints, as Markdown.

python benchmarks/paraphrase_sets.py
"""

import json
from pathlib import Path

import numpy as np
from pass_fail_sets import Labelled
from tables import print_table


class Paraphrases(Labelled):
    def __init__(self, path: Path) -> None:
        rows = map(json.loads, path.read_text("utf-8").splitlines())
        self.label([row | {"group": row["prompt"]} for row in rows])


def measure(path: Path) -> list:
    rows = Paraphrases(path)
    released = np.array([0.5 if each.score is None else each.score == 1 for each in rows.results("instructions@1")])
    verdicts = rows.verdicts("instructions")
    guesses = (rows.lengths > np.median(rows.lengths), released, verdicts)
    counts = (verdicts == 0.5).sum(), rows.false_passes(verdicts)
    return [path.stem, len(verdicts), *map(rows.balanced_accuracy, guesses), *counts]


if __name__ == "__main__":
    header = ["Rows", "n", "Longer half passes", "`instructions@1`", "`instructions`", "Cannot tell", "False passes"]
    files = sorted(Path(__file__).with_name("paraphrases").glob("*.jsonl"))
    print_table("Paraphrased instructions", header, list(map(measure, files)))
