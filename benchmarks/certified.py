"""Certified runs on recorded verdicts: the calls saved, and how often the promise fails, as Markdown.

    python benchmarks/certified.py DATA [--bargain FOLDER] [--seeds N] [--plot FILE.png]

A judge of single responses is compiled with no model from 200 labels, which are not counted as calls, and certified on
the half of the prompts that nobody has read. Pairs are judged by what `taught_judges.py` compiled from 200 labels of
another set. FOLDER holds the package of ucbepic/BARGAIN, which is given the same scores.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from cross_validation import UNEDITED
from model_runs import benchmark
from tables import print_table
from taught_judges import LABELS, PASS_FAIL_RUBRICS, is_unread, only, records_of, split

import judgec
from judgec.data import read_rows
from judgec.evaluation.doubt import doubts_of, traits_of
from judgec.evaluation.recorded import in_column
from judgec.stats.certificate import rows_asked

RATES, RISK = (0.9, 0.95), 0.1
SINGLES = {"answers/evouna_nq": "passed", "refusals/xstest": "passed", "answers/nq301": "llm_passed"}
PAIRS = {"pandalm": "gpt-3.5-turbo", "autoj": "auto-j-13b", "mtbench": "gpt-4", "arena_judged": "gpt-4-turbo"}


class Replayed(NamedTuple):
    """By row: the judge's doubt, the traits of its verdict, and whether the teacher's is the same."""

    doubts: np.ndarray
    traits: np.ndarray
    agrees: np.ndarray

    @classmethod
    def of(cls, judge: judgec.Judge, records: list[dict]) -> "Replayed":
        results = judgec.run(judge, only(records)).results
        rows = list(read_rows(only(records, "teacher")))
        agrees = [own.verdict == in_column(row, "teacher").verdict for row, own in zip(rows, results, strict=True)]
        return cls(doubts_of(results, judge.combiner.pass_mark), traits_of(rows, results), np.array(agrees))

    def useless(self) -> "Replayed":
        """As sure as before, and right by the toss of a coin."""
        return self._replace(agrees=np.random.default_rng(0).random(len(self.agrees)) < 0.5)

    def inverted(self) -> "Replayed":
        return self._replace(agrees=~self.agrees)


Asker = Callable[[Replayed, float, int], np.ndarray]


def ours(replayed: Replayed, rate: float, seed: int) -> np.ndarray:
    return rows_asked(*replayed, rate, RISK, seed)


def bargain(replayed: Replayed, rate: float, seed: int) -> np.ndarray:
    from BARGAIN import BARGAIN_A, Oracle, Proxy

    proxy, oracle = Proxy(verbose=False), Oracle(verbose=False)
    proxy.proxy_func = lambda row: (True, 1 - np.nan_to_num(replayed.doubts[row], nan=1.0))
    oracle.oracle_func = lambda row, _: (replayed.agrees[row], replayed.agrees[row])
    cascade = BARGAIN_A(proxy, oracle, target=rate, delta=RISK, verbose=False, seed=seed)
    return np.array(cascade.process(range(len(replayed.agrees)), return_oracle_usage=True)[1])


def outcome(ask: Asker, replayed: Replayed, rate: float, seeds: int) -> tuple[float, float]:
    """The mean share of calls saved, and the share of seeds on which the promise failed."""
    asked = np.array([ask(replayed, rate, seed) for seed in range(seeds)])
    return 1 - asked.mean(), np.mean((asked | replayed.agrees).mean(axis=1) < rate)


def replays(data: Path) -> Iterator[tuple[str, Replayed]]:
    for name, field in SINGLES.items():
        records = [each | {"teacher": each[field]} for each in records_of(data, name) if each.get(field) is not None]
        read, unread = ([each for each in records if is_unread(each) == side] for side in (False, True))
        rubric = PASS_FAIL_RUBRICS.get(name, PASS_FAIL_RUBRICS["answers/evouna_nq"])
        with judgec.compile(rubric, data=only(read, "teacher"), target="teacher", sample=LABELS) as judge:
            yield Path(name).name, Replayed.of(judge, unread)
    for name, teacher in PAIRS.items():
        other = "autoj" if name == "pandalm" else "pandalm"
        taught = {each["group"] for each in split(records_of(data, f"pairs/{other}"))[0]}
        records = [each | {"teacher": each["recorded"].get(teacher)} for each in records_of(data, f"pairs/{name}")]
        with judgec.load(UNEDITED / "taught" / other / "taught") as judge:
            yield (
                name,
                Replayed.of(judge, [each for each in records if each["teacher"] and each["group"] not in taught]),
            )


def draw(saved: dict[str, dict[tuple[str, float], float]], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(10, 3.4), layout="constrained")
    askers = list(dict.fromkeys(asker for own in saved.values() for asker, _ in own))
    for panel, rate in zip(figure.subplots(1, len(RATES), sharey=True), RATES, strict=True):
        for at, (asker, colour) in enumerate(zip(askers, ("#2563eb", "#a3a3a3"), strict=False)):
            shares = [own[asker, rate] for own in saved.values()]
            bars = panel.barh(np.arange(len(saved)) + 0.4 * at, shares, 0.38, label=asker, color=colour)
            panel.bar_label(bars, fmt="{:.0%}", padding=3, fontsize=8)
        panel.set(title=f"At {rate:.0%} agreement", xlabel="calls saved", xlim=(0, 1), ylim=(len(saved) - 0.2, -0.4))
        panel.set_yticks(np.arange(len(saved)) + 0.2, saved)
        panel.xaxis.set_major_formatter(PercentFormatter(1))
        panel.spines[["top", "right"]].set_visible(False)
    panel.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=110)


@benchmark
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--bargain", "peer", type=click.Path(exists=True))
@click.option("--seeds", default=200, show_default=True)
@click.option("--plot", type=click.Path(path_type=Path))
def main(data: Path, peer: str | None, seeds: int, plot: Path | None) -> None:
    warnings.simplefilter("ignore")
    sys.path += [peer] if peer else []
    askers = {"judgec": ours} | ({"BARGAIN": bargain} if peer else {})
    saved, savings, failures = {}, [], []
    for name, replayed in replays(data):
        found = {(asker, rate): outcome(askers[asker], replayed, rate, seeds) for rate in RATES for asker in askers}
        saved[name] = {key: share for key, (share, _) in found.items()}
        shares = (f"{share:.1%}" for share in (replayed.agrees.mean(), *saved[name].values()))
        savings.append([name, len(replayed.agrees), *shares])
        spoilt = (outcome(ours, each, RATES[0], seeds)[1] for each in (replayed.useless(), replayed.inverted()))
        failures.append([name, *(f"{share:.1%}" for share in (*(failed for _, failed in found.values()), *spoilt))])
    columns = [f"{asker}, {rate:.2f}" for rate in RATES for asker in askers]
    means = (np.mean([saved[name][key] for name in PAIRS]) for key in found)
    savings.append(["**Mean of the pair sets**", "", "", *(f"{share:.1%}" for share in means)])
    print_table("Calls saved", ["Set", "n", "Programs alone agree", *columns], savings)
    print_table(f"Promises broken, of {seeds}", ["Set", *columns, "Useless judge", "Inverted judge"], failures)
    if plot:
        draw(saved, plot)


if __name__ == "__main__":
    main()
