"""`instructions` against IFEval's own checker."""

from pathlib import Path

import numpy as np
from cross_validation import UNEDITED, is_development, observed_on
from tables import print_table

from judgec.data import read_rows

RESAMPLES = 5000


def balanced_accuracy(passed: np.ndarray, followed: np.ndarray) -> str:
    """In percent, with a 95% bootstrap interval that resamples each class on its own."""
    random = np.random.default_rng(0)
    right = [passed[followed], ~passed[~followed]]
    samples = sum(random.choice(side, (RESAMPLES, len(side))).mean(axis=1) for side in right) * 50
    low, high = np.percentile(samples, [2.5, 97.5])
    return f"{50 * sum(side.mean() for side in right):.1f} ({low:.0f}–{high:.0f})"


def report_instructions(data: Path) -> None:
    rows = list(read_rows(data / "instructions" / "ifeval.jsonl"))
    unedited, final = (
        np.array([each.result.score for each in observed_on(judge, rows)[1]], dtype=float)
        for judge in (UNEDITED / "instructions", "instructions")
    )
    followed = np.array([all(row.get("follows_strict")) for row in rows])
    read = np.array([is_development(row) for row in rows])
    lengths = np.array([len(row.responses[0]) for row in rows])
    # An abstention counts as a pass.
    guesses = (lengths > np.median(lengths[read]), ~(unedited < 1), ~(final < 1))
    table = []
    for name, chosen in {"All": read | True, "Half that was read": read, "Half never read": ~read}.items():
        cells = [balanced_accuracy(guess[chosen], followed[chosen]) for guess in guesses]
        table.append([name, chosen.sum(), (~followed[chosen]).sum(), *cells, np.isnan(final[chosen]).sum()])
    header = ["Prompts", "n", "Not followed", "Longer half passes", "Unedited", "Shipped", "Abstentions"]
    print_table("Instructions", header, table)
