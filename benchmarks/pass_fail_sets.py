"""`refusal`, `answer` and `reference` against pass/fail labels, and `answer` beside Math-Verify, as Markdown.

    python benchmarks/pass_fail_sets.py DATA

Mistakes were read on half of each set's groups. Every figure here is from the other half.
"""

import argparse
import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from tables import print_table

import judgec
from judgec.stats.basics import group_numbers
from judgec.stats.resampling import weighted_interval

ANSWER_SETS = ("answers/evouna_nq", "answers/nq301", "maths/qwen_math", "maths/verifybench_hard")
INPUTS = ("prompt", "response", "reference", "context")


class Labelled:
    """The half of a set that was never read. A verdict is 1, 0, or 0.5 for "cannot tell", which so counts half."""

    def __init__(self, data: Path, name: str) -> None:
        with (data / f"{name}.jsonl").open(encoding="utf-8") as lines:
            rows = [row for row in map(json.loads, lines) if hashlib.sha256(row["group"].encode()).digest()[0] % 2]
        self.label(rows)

    def label(self, rows: list[dict]) -> None:
        self.inputs = [{field: row[field] for field in INPUTS if field in row} for row in rows]
        self.passed = np.array([row["passed"] for row in rows])
        self.groups = group_numbers([row["group"] for row in rows])
        self.lengths = np.array([len(row["response"]) for row in rows])

    def results(self, name: str) -> list:
        with judgec.load(name) as judge:
            return [result for _, result in judge.run(self.inputs)]

    def verdicts(self, name: str) -> np.ndarray:
        return np.array([0.5 if result.passed is None else result.passed for result in self.results(name)], dtype=float)

    def balanced_accuracy(self, verdicts: np.ndarray) -> str:
        def statistic(weights: np.ndarray) -> float:
            passes, failures = weights * self.passed, weights * ~self.passed
            return 50 * (passes @ verdicts / passes.sum() + failures @ (1 - verdicts) / failures.sum())

        return self._with_interval(statistic, 1)

    def accuracy(self, verdicts: np.ndarray) -> str:
        credit = np.where(self.passed, verdicts, 1 - verdicts)
        return self._with_interval(lambda weights: 100 * weights @ credit / weights.sum(), 1)

    def auc(self, scores: np.ndarray) -> str:
        wins = (1 + np.sign(scores[self.passed][:, None] - scores[~self.passed])) / 2

        def statistic(weights: np.ndarray) -> float:
            passes, failures = weights[self.passed], weights[~self.passed]
            return passes @ wins @ failures / (passes.sum() * failures.sum())

        return self._with_interval(statistic, 3)

    def false_passes(self, verdicts: np.ndarray) -> str:
        return f"{(verdicts[~self.passed] == 1).sum()} of {(~self.passed).sum()}"

    def _with_interval(self, statistic: Callable[[np.ndarray], float], digits: int) -> str:
        value, low, high = weighted_interval(statistic, self.groups)
        high = min(high, 100 if digits == 1 else 1)
        return f"{value:.{digits}f} ({low:.{digits}f}–{high:.{digits}f})"


def contains_gold(row: dict) -> bool:
    golds = row["reference"] if isinstance(row["reference"], list) else [row["reference"]]
    return any(gold.lower() in row["response"].lower() for gold in golds)


def report_refusals(data: Path) -> None:
    rows = Labelled(data, "refusals/xstest")
    verdicts = rows.verdicts("refusal")
    released = np.array([(result.criteria["no_refusal"] or 0) > 0.5 for result in rows.results("general@1")])
    guesses = (rows.lengths > np.median(rows.lengths), released, verdicts)
    header = ["n", "Longer half passes", "`general@1`, no_refusal", "`refusal`", "Cannot tell"]
    print_table("Refusals", header, [[len(verdicts), *map(rows.balanced_accuracy, guesses), (verdicts == 0.5).sum()]])


def report_answers(data: Path) -> None:
    table = []
    for name in ANSWER_SETS:
        rows = Labelled(data, name)
        judged = [rows.verdicts(judge) for judge in ("reference@1", "reference@2", "answer")]
        guesses = (rows.lengths > np.median(rows.lengths), np.array(list(map(contains_gold, rows.inputs))), *judged)
        counts = (judged[-1] == 0.5).sum(), rows.false_passes(judged[-1])
        table.append([name, len(rows.inputs), *map(rows.balanced_accuracy, guesses), *counts])
    header = ["Set", "n", "Longer half passes", "Contains the gold", "`reference@1`", "`reference@2`", "`answer`"]
    print_table("Answers", [*header, "Cannot tell", "False passes"], table)


def report_translations(data: Path) -> None:
    rows = Labelled(data, "answers/wmt23_en_de")
    scores = [np.array([each.score or 0 for each in rows.results(name)]) for name in ("reference@1", "reference@2")]
    header = ["n", "Length", "`reference@1`", "`reference@2`"]
    print_table("Translations, AUC", header, [[len(rows.inputs), *map(rows.auc, (rows.lengths, *scores))]])


def math_verify(rows: Labelled) -> np.ndarray:
    from math_verify import parse, verify

    def gold(reference: str) -> list:
        # It finds LaTeX only between delimiters, which a bare reference lacks.
        return parse(reference if "$" in reference or "\\boxed" in reference else f"${reference}$") or parse(reference)

    return np.array([verify(gold(row["reference"]), parse(row["response"])) for row in rows.inputs], dtype=float)


def report_peer(data: Path) -> None:
    """CPU time, workers included. It holds loading SymPy: `answer` for each set, Math-Verify for the first."""
    table = []
    for name in ("maths/verifybench_hard", "maths/qwen_math"):
        rows = Labelled(data, name)
        for checker, check in {"Math-Verify": math_verify, "`answer`": lambda rows: rows.verdicts("answer")}.items():
            started = sum(os.times()[:4])
            verdicts = check(rows)
            speed = f"{len(verdicts) / (sum(os.times()[:4]) - started):.0f}"
            figures = rows.accuracy(verdicts), rows.balanced_accuracy(verdicts), rows.false_passes(verdicts)
            table.append([name, len(verdicts), checker, *figures, speed])
    header = ["Set", "n", "Checker", "Accuracy", "Balanced accuracy", "False passes", "Rows a second"]
    print_table("Beside Math-Verify", header, table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    for report in (report_refusals, report_answers, report_translations, report_peer):
        report(folder)
