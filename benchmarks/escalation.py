"""Escalation, replaying recorded LLM verdicts: accuracy against the share of pairs sent, and the guarantee.

    python benchmarks/escalation.py DATA [--judge JUDGE] [--plot FILE.png]

The judge is fitted in five folds by prompt, so every pair is judged by weights that have not seen it. The share sent
is of all pairs; accuracy is on those not labelled a tie, where a tie or a missing verdict counts half.
"""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import click
import numpy as np
from cross_validation import cross_validated
from model_runs import benchmark, credit

import judgec
from judgec.data import read_rows
from judgec.evaluation.labelled_set import LabelledSet, group_key
from judgec.evaluation.observed import observe
from judgec.judging.judge import Judge
from judgec.llm import Model, open_model
from judgec.llm.steps import Steps
from judgec.running.escalation import Escalation
from judgec.spec.results import Comparison
from judgec.spec.rows import Row
from judgec.stats.basics import group_numbers
from judgec.stats.selective import choose_threshold
from judgec.teacher.direct import Direct
from judgec.teacher.method import Judged, failed
from judgec.teacher.standard import Standard

RECORDED = {"pandalm": "gpt-3.5-turbo", "autoj": "auto-j-13b", "mtbench": "gpt-4", "arena_judged": "gpt-4-turbo"}
SHARES = [step / 10 for step in range(11)]
RESAMPLES, CALIBRATION_PAIRS, RISK = 1000, 300, 0.1

Verdicts = list[tuple[Row, Comparison]]


@dataclass
class Replay:
    """Decides a pair as the recorded model did."""

    model: Model
    name: str

    def calls(self, row: Row) -> int:
        return 1

    def judge(self, row: Row) -> Steps[Judged]:
        yield []
        winner = row.get(f"recorded.{self.name}")
        if winner not in ("a", "b", "tie"):
            return failed(row, "no verdict was recorded")
        return Judged(row, Comparison("ok", winner, {"a": 1.0, "b": 0.0, "tie": 0.5}[winner]))


def out_of_fold(judge: Judge, rows: list[Row]) -> Verdicts:
    return [(each.row, each.result) for each in cross_validated(judge.bundle, observe(judge, LabelledSet.read(rows)))]


def escalated_credits(judge: Judge, verdicts: Verdicts, referee: Replay, share: float) -> np.ndarray:
    marker = Direct(referee.model, Standard.of_judge(judge.bundle))
    escalation = Escalation(judge, marker, referee, frozenset({"abstentions", "doubts"}), threshold=1.1, share=share)
    return np.array(
        [credit(each.result.winner, each.row) for each in escalation.run(verdicts) if each.row.label != "tie"]
    )


def mean_of_sets(columns: dict[str, np.ndarray], groups: dict[str, np.ndarray]) -> str:
    """The mean over the sets, with a 95% interval from resampling each set's prompts."""
    chance, means = np.random.default_rng(0), []
    for name, values in columns.items():
        sums, sizes = np.bincount(groups[name], values), np.bincount(groups[name])
        draws = chance.integers(len(sums), size=(RESAMPLES, len(sums)))
        means.append(sums[draws].sum(axis=1) / sizes[draws].sum(axis=1))
    low, high = 100 * np.percentile(np.mean(means, axis=0), [2.5, 97.5])
    return f"{100 * fmean(map(np.mean, columns.values())):.1f} ({low:.1f} to {high:.1f})"


def check_guarantee(verdicts: Verdicts, agreement: float) -> tuple[float, float]:
    """The set stands for the population. Gives how often the rate is missed on it, and the share of pairs kept."""
    population = [
        (result.confidence or 0.0, result.winner == row.label) for row, result in verdicts if row.label != "tie"
    ]
    sure, right = np.array(population).T
    chance, missed, kept = random.Random(0), [], []
    for _ in range(RESAMPLES):
        accepted = sure >= choose_threshold(chance.choices(population, k=CALIBRATION_PAIRS), agreement, RISK).threshold
        missed.append(accepted.any() and right[accepted].mean() < agreement)
        kept.append(accepted.mean())
    return fmean(missed), fmean(kept)


def draw(curves: dict[str, list[float]], alone: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(12, 3), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True)
    for panel, (name, curve) in zip(panels, curves.items(), strict=True):
        panel.plot(SHARES, curve, marker=".", label="programs, then the LLM")
        panel.axhline(alone[name], color="grey", linestyle="--", label="the LLM alone")
        panel.set(title=name, xlabel="share of pairs sent")
        panel.xaxis.set_major_formatter(PercentFormatter(1))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("accuracy (%)")
    figure.legend(*panels[0].get_legend_handles_labels(), frameon=False, loc="outside upper center", ncols=2)
    figure.savefig(path, dpi=110)


@benchmark
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--judge", "judge_name", default="general", show_default=True)
@click.option("--plot", type=click.Path(path_type=Path))
def main(data: Path, judge_name: str, plot: Path | None) -> None:
    verdicts, groups, curves = {}, {}, {}
    table: dict[str, dict[str, np.ndarray]] = {}
    with judgec.load(judge_name) as judge, tempfile.TemporaryDirectory() as unused:
        for name, recorded in RECORDED.items():
            verdicts[name] = out_of_fold(judge, list(read_rows(data / "pairs" / f"{name}.jsonl")))
            rows = [row for row, _ in verdicts[name] if row.label != "tie"]
            groups[name] = group_numbers(list(map(group_key, rows)))
            referee = Replay(open_model(f"files:{unused}"), recorded)
            by_share = {share: escalated_credits(judge, verdicts[name], referee, share) for share in SHARES}
            curves[name] = [100 * credits.mean() for credits in by_share.values()]
            alone = np.array([credit(row.get(f"recorded.{recorded}"), row) for row in rows])
            gaps = [len(row.responses[0]) - len(row.responses[1]) for row in rows]
            longer = np.array(
                [credit("a" if gap > 0 else "b" if gap else "tie", row) for gap, row in zip(gaps, rows, strict=True)]
            )
            lines = {"Longer wins": longer, "Programs alone": by_share[0], "LLM alone": alone}
            lines |= {f"{share:.0%} sent": by_share[share] for share in (0.3, 0.5, 0.8)}
            for line, credits in {**lines, "50% sent, less LLM alone": by_share[0.5] - alone}.items():
                table.setdefault(line, {})[name] = credits
    print(f"| | {' | '.join(f'{name} (n={len(groups[name])})' for name in RECORDED)} | Mean |\n|---{'|--:' * 5}|")
    for line, columns in table.items():
        cells = " | ".join(f"{100 * credits.mean():.1f}" for credits in columns.values())
        print(f"| {line} | {cells} | {mean_of_sets(columns, groups)} |")
    print(f"\nMissed (promised: at most {RISK:.0%}); kept. {RESAMPLES} draws of {CALIBRATION_PAIRS} pairs.")
    print(f"| Agreement | {' | '.join(RECORDED)} |\n|---{'|--:' * 4}|")
    for agreement in (0.75, 0.8, 0.85, 0.9):
        cells = " | ".join("{:.1%}; {:.0%}".format(*check_guarantee(own, agreement)) for own in verdicts.values())
        print(f"| {agreement:.0%} | {cells} |")
    if plot:
        levels = {name: 100 * credits.mean() for name, credits in table["LLM alone"].items()}
        mean_curve = list(np.mean(list(curves.values()), axis=0))
        draw({**curves, "mean": mean_curve}, {**levels, "mean": fmean(levels.values())}, plot)


if __name__ == "__main__":
    main()
