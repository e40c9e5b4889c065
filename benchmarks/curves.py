"""Accuracy against the number of labels and of programs."""

from pathlib import Path

import numpy as np
from cross_validation import cross_validated
from pair_sets import Sets
from pair_verdicts import Verdicts
from tables import print_table

DRAWS = 5
PROGRAMS = (1, 2, 3, 5, 8, 12, 20)


def _by_set(final: Sets, draws: int = 1, **options: int) -> list[float]:
    return [
        float(np.mean([Verdicts.of(cross_validated(*each, seed=seed, **options)).accuracy for seed in range(draws)]))
        for each in final.values()
    ]


def report_curves(final: Sets, plot: Path | None) -> None:
    shipped = [Verdicts.of(observed) for _, observed in final.values()]
    everything = _by_set(final)
    by_labels = {"0": [verdicts.accuracy for verdicts in shipped]}
    by_labels |= {str(count): _by_set(final, DRAWS, labels=count) for count in (30, 100)} | {"all": everything}
    by_programs = {str(count): _by_set(final, programs=count) for count in PROGRAMS} | {"all": everything}
    curves = {"Labels": by_labels, "Programs": by_programs}
    for name, curve in curves.items():
        means = [f"{np.mean(values):.1f}" for values in curve.values()]
        print_table(f"Mean accuracy by {name.lower()}", [name, *curve], [["Accuracy", *means]])
    if plot:
        _draw(curves, list(final), float(np.mean([verdicts.longer_wins().accuracy for verdicts in shipped])), plot)


def _draw(curves: dict[str, dict[str, list[float]]], sets: list[str], longer_wins: float, plot: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True)
    for axes, (name, curve) in zip(panels, curves.items(), strict=True):
        values = np.array(list(curve.values()))
        axes.plot(list(curve), values, linewidth=1, alpha=0.6, label=sets)
        axes.plot(list(curve), values.mean(axis=1), "o-", color="black", linewidth=2, label="mean")
        axes.axhline(longer_wins, color="grey", linestyle=":", label="longer wins, mean")
        axes.set_xlabel(name)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Accuracy on unseen prompts, %")
    panels[-1].legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    figure.savefig(plot, dpi=110)
