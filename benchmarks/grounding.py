"""`grounded` and `faithful` against people's labels of support, and `faithful`'s speed, as Markdown.

python benchmarks/grounding.py DATA            # on the half of each set whose mistakes were never read
python benchmarks/grounding.py DATA --speed 30 # beside the Transformers pipeline, on so many rows of each set
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from pass_fail_sets import Labelled
from tables import print_table

import judgec
from judgec.data import read_results
from judgec.features.model_files import folder_of
from judgec.kit import Text
from judgec.stats.basics import group_numbers

SETS = ("grounded/q2", "grounded/qags", "grounded/summedits")
MOST_ROWS = 400
# This fills the model's window, which is the pipeline's cheapest way.
CHUNK_WORDS = 350


def sampled(data: Path, name: str, size: int) -> Labelled:
    rows = Labelled(data, name)
    kept = sorted(random.Random(0).sample(range(len(rows.inputs)), min(size, len(rows.inputs))))
    rows.inputs = [rows.inputs[at] for at in kept]
    rows.passed, rows.lengths, rows.groups = (
        rows.passed[kept],
        rows.lengths[kept],
        group_numbers(list(rows.groups[kept])),
    )
    return rows


def scores_of(results: list) -> np.ndarray:
    return np.array([0.5 if each.score is None else each.score for each in results])


def report_accuracy(data: Path) -> None:
    areas, accuracies = [], []
    for name in SETS:
        rows = sampled(data, name, MOST_ROWS)
        results = [rows.results(judge) for judge in ("grounded@1", "grounded", "faithful")]
        verdicts = [np.array([0.5 if each.passed is None else each.passed for each in own], float) for own in results]
        areas.append([name, len(rows.inputs), *map(rows.auc, (rows.lengths, *map(scores_of, results)))])
        guesses = (rows.lengths > np.median(rows.lengths), *verdicts)
        accuracies.append([name, len(rows.inputs), *map(rows.balanced_accuracy, guesses)])
    header = ["Set", "n", "Length", "`grounded@1`", "`grounded`", "`faithful`"]
    print_table("AUC", header, areas)
    print_table("Balanced accuracy", header, accuracies)


def chunks(context: str) -> list[str]:
    made = [""]
    for sentence in Text(context).sentences:
        if made[-1] and len(f"{made[-1]} {sentence}".split()) > CHUNK_WORDS:
            made.append("")
        made[-1] = f"{made[-1]} {sentence}".strip()
    return made


def by_pipeline(classify, row: dict) -> float:
    def support(chunk: str, claim: str) -> float:
        labels = classify({"text": chunk, "text_pair": str(claim)}, top_k=None, truncation=True)
        return next(each["score"] for each in labels if each["label"] == "entailment")

    parts = chunks(row["context"])
    return min(max(support(chunk, claim) for chunk in parts) for claim in Text(row["response"]).sentences)


def by_command(rows: list[dict]) -> np.ndarray:
    """A whole `judgec run`, with its start, the loading of the model, and an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        data, results = Path(folder, "rows.jsonl"), Path(folder, "results.jsonl")
        data.write_text("".join(json.dumps(row) + "\n" for row in rows))
        command = [sys.executable, "-m", "judgec", "run", "faithful", data, "-o", results]
        subprocess.run(command, env=os.environ | {"JUDGEC_HOME": folder}, check=True, capture_output=True)
        return np.array([0.5 if each["score"] is None else each["score"] for each in read_results(results)])


def cpu_seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def report_speed(data: Path, size: int) -> None:
    """Times are CPU seconds on one thread, so that other work on the machine does not count."""
    os.environ["OMP_NUM_THREADS"] = "1"
    sets = [sampled(data, name, size) for name in SETS]
    rows, passed = [row for each in sets for row in each.inputs], np.array([each.passed for each in sets])

    def line(name: str, score) -> list:
        started = cpu_seconds()
        scores = np.reshape(score(), passed.shape)
        seconds = cpu_seconds() - started
        areas = [(1 + np.sign(x[y][:, None] - x[~y])).mean() / 2 for x, y in zip(scores, passed, strict=True)]
        return [name, len(rows) / seconds, f"{np.mean(areas):.3f}"]

    table = [line("`faithful`", lambda: by_command(rows))]
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10

    import torch
    from transformers import pipeline

    folder = folder_of(judgec.load("faithful").manifest.entailment)
    classify = pipeline("text-classification", str(folder), dtype=torch.float32, device="cpu")
    name = f"Pipeline, chunks of {CHUNK_WORDS} words"
    table.append(line(name, lambda: [by_pipeline(classify, row) for row in rows]))
    lines = [[name, f"{speed:.2f}", f"{table[0][1] / speed:.1f}", area] for name, speed, area in table]
    header = ["", "Rows a second", "`faithful` is so many times as fast", "Mean AUC"]
    print_table(f"{len(rows)} rows; `faithful` peaks at {megabytes:,} MB", header, lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--speed", type=int, metavar="ROWS")
    arguments = parser.parse_args()
    report_speed(arguments.data, arguments.speed) if arguments.speed else report_accuracy(arguments.data)
