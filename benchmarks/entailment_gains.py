"""What entailment adds to `summary` and `checklist`, on samples of the rows whose mistakes were never read.

python benchmarks/entailment_gains.py DATA
"""

import argparse
import hashlib
import json
import random
from pathlib import Path

import numpy as np
from tables import print_table

import judgec
from judgec.stats.agreement import spearman_of
from judgec.stats.basics import group_numbers
from judgec.stats.resampling import weighted_interval

SUMMARIES, CHECKLISTS = 160, 120


def unread(path: Path, key: str, size: int) -> tuple[list[dict], np.ndarray]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    sample = random.Random(0).sample([row for row in rows if hashlib.sha256(row[key].encode()).digest()[0] % 2], size)
    return sample, group_numbers([row[key] for row in sample])


def support(pairs: list[tuple[str, str]]) -> np.ndarray:
    results = judgec.run("faithful", [{"response": claim, "context": source} for claim, source in pairs]).results
    return np.array([0.5 if each.score is None else each.score for each in results])


def compared(name: str, size: int, statistics: list, groups: np.ndarray) -> list:
    length, without, with_it = statistics
    shown = (length, without, with_it, lambda weights: with_it(weights) - without(weights))
    return [name, size, *("{:.2f} ({:.2f} to {:.2f})".format(*weighted_interval(each, groups)) for each in shown)]


def summaries(data: Path) -> list:
    """Entailment takes the place of the criterion `supported`."""
    rows, groups = unread(data / "ratings/summeval.jsonl", "prompt", SUMMARIES)
    judge = judgec.load("summary")
    results = [judge.score(row["response"], prompt=row["prompt"]) for row in rows]
    entailed = support([(row["response"], row["prompt"]) for row in rows])
    changed = [
        judge.combiner.mean_with(each.criteria, ["supported"], p) for each, p in zip(results, entailed, strict=True)
    ]

    def mean_spearman(scores: list):
        ratings = np.array([list(row["ratings"].values()) for row in rows]).T
        by_quality = [spearman_of(np.array([each or 0 for each in scores], float), rated) for rated in ratings]
        return lambda weights: np.mean([each(weights) for each in by_quality])

    scores = ([len(row["response"]) for row in rows], [each.score for each in results], changed)
    return compared("`summary` on SummEval, mean Spearman", len(rows), list(map(mean_spearman, scores)), groups)


def checklists(data: Path) -> list:
    rows, groups = unread(data / "checklists/realsumm.jsonl", "group", CHECKLISTS)
    inputs = [{"response": row["response"], "rubric": [each["text"] for each in row["criteria"]]} for row in rows]
    items = [(item, row["response"]) for row in rows for item in row["criteria"]]
    met, lengths = np.array([item["met"] for item, _ in items]), np.array([len(text) for _, text in items])

    def by(judge: str) -> list[float]:
        scores = (score for each in judgec.run(judge, inputs).results for score in each.criteria.values())
        return [0.5 if score is None else score >= 0.5 for score in scores]

    def balanced(verdicts: np.ndarray):
        return lambda w: 50 * ((w * met) @ verdicts / (w @ met) + (w * ~met) @ (1 - verdicts) / (w @ ~met))

    verdicts = (lengths > np.median(lengths), by("checklist"), by("checklist-entailed"))
    statistics = [balanced(np.array(each, float)) for each in verdicts]
    by_item = np.repeat(groups, [len(row["criteria"]) for row in rows])
    return compared("`checklist` on REALSumm, balanced accuracy", len(items), statistics, by_item)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    print_table(
        "Gains", ["", "n", "Length", "As it is", "With entailment", "Gain"], [checklists(folder), summaries(folder)]
    )
