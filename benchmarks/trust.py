"""The trust report on recorded LLM judges, and how often its intervals would overstate a judge.

Usage: python benchmarks/trust.py DATA_FOLDER [--trials N]

For the second table a set's prompts stand for the population, so the figure on all of them is the truth. Each trial
draws prompts from it with replacement. A verdict rests on the lower end of an interval, which should lie above the
truth in no more than 2.5% of trials.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from judgec.data import read_rows
from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.observed import Observations
from judgec.evaluation.recorded import from_column
from judgec.evaluation.sample import Sample
from judgec.evaluation.systems import system_names
from judgec.evaluation.trust import trust_report
from judgec.evaluation.trust_measures import order_agreement, row_agreement
from judgec.reports.figures import figure, with_bounds
from judgec.spec.rows import Row
from judgec.stats.basics import Estimate

# The first judge of each set is also reported by criterion, and simulated.
SETS = {
    "ratings/summeval": ("gpt-4o", "gpt-4o-mini", "gemini_pro", "gemini_flash", "llama-31", "mistral-v03"),
    "ratings/hanna": ("chatgpt", "beluga-13b", "mistral-7b"),
    "pairs/mtbench": ("gpt-4",),
}
PROMPTS = (15, 50)


def recorded(rows: Iterable[Row], judge: str) -> Observations:
    labelled = LabelledSet.read(rows)
    return Observations(labelled, tuple(from_column(f"recorded.{judge}", labelled.rows)))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")


def print_reports(folder: Path) -> None:
    print_header(
        "Set", "Judge", "Criterion", "n", "Order of systems", "Length", "Offset", "Row by row", "Length", "Verdict"
    )
    for name, judges in SETS.items():
        for judge in judges:
            trust = trust_report(recorded(read_rows(folder / f"{name}.jsonl"), judge))
            for each in trust.criteria if judge == judges[0] else [trust.overall]:
                order = (with_bounds(each.order.tau), figure(each.order.length_baseline))
                offset = figure(each.offset.estimate, "signed" if each.offset.scale else "points")
                rows = (
                    with_bounds(each.rows.estimate, each.rows.metric),
                    figure(each.rows.length_baseline, each.rows.metric),
                )
                print_row(Path(name).name, judge, each.name, each.rows.n, *order, offset, *rows, each.verdict)


def figures(observed: Observations) -> tuple[Estimate, Estimate]:
    sample = Sample.of(observed).decided()
    order = order_agreement(sample, system_names(observed.labelled.rows), sample.judge)
    return order.tau, row_agreement(sample).estimate


def print_overstatement(folder: Path, trials: int) -> None:
    print_header("Set", "Judge", "Prompts", "Order of systems", "Row by row")
    for name, (judge, *_) in SETS.items():
        observed = recorded(read_rows(folder / f"{name}.jsonl"), judge)
        truths = np.array([each.value for each in figures(observed)])
        by_prompt = defaultdict(list)
        for each in observed:
            by_prompt[each.row.prompt].append(each.row)
        groups, random = list(by_prompt.values()), np.random.default_rng(0)
        for count in PROMPTS:
            lows = []
            for _ in range(trials):
                drawn = enumerate(groups[at] for at in random.integers(len(groups), size=count))
                sample = recorded([replace(row, prompt=f"p{n}") for n, group in drawn for row in group], judge)
                lows.append([each.low for each in figures(sample)])
            shares = np.mean(np.array(lows) > truths + 1e-9, axis=0)
            print_row(Path(name).name, judge, count, *(f"{share:.1%}" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--trials", type=int, default=500)
    arguments = parser.parse_args()
    print_reports(arguments.data)
    print(f"\nThe share of {arguments.trials} trials in which the whole interval lies above the truth:\n")
    print_overstatement(arguments.data, arguments.trials)


if __name__ == "__main__":
    main()
