"""`checklist` against people's verdicts on each item, as Markdown.

    python benchmarks/checklist_sets.py DATA

Its thresholds were chosen on half of each set's groups. Every figure here is from the other half.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from pass_fail_sets import Labelled
from tables import print_table

import judgec
from judgec.kit import Text, share

RECALL_MARK = 0.6


class LabelledItems(Labelled):
    """One label for each item of each row."""

    def label(self, rows: list[dict]) -> None:
        self.rows, self.pairs = rows, [(row, item) for row in rows for item in row["criteria"]]
        super().label([row | {"passed": item["met"]} for row, item in self.pairs])


def measure(data: Path, name: str) -> list:
    items = LabelledItems(data, name)
    rows, pairs = items.rows, items.pairs
    inputs = [
        {"prompt": row["prompt"], "response": row["response"], "rubric": [item["text"] for item in row["criteria"]]}
        for row in rows
    ]
    started = time.perf_counter()
    marks = [mark for result in judgec.run("checklist", inputs).results for mark in result.criteria.values()]
    speed = len(marks) / (time.perf_counter() - started)
    recall = [
        share(Text(item["text"].partition(": ")[2]).keywords, Text(row["response"]).keywords) for row, item in pairs
    ]
    guesses = [items.lengths > np.median(items.lengths), np.array(recall) >= RECALL_MARK]
    guesses.append(np.array([0.5 if mark is None else mark for mark in marks]))
    recorded = [item.get("llm_met") for _, item in pairs]
    by_model = "" if None in recorded else items.balanced_accuracy(np.array(recorded, dtype=float))
    groups = len({row["group"] for row in rows})
    return [name, len(pairs), groups, *map(items.balanced_accuracy, guesses), by_model, f"{speed:,.0f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    header = ["Set", "Items", "Groups", "Longer half passes", "Word recall", "`checklist`", "GPT-4o", "Items a second"]
    print_table("Checklists", header, [measure(folder, f"checklists/{name}") for name in ("realsumm", "summhay")])
