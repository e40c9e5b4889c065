"""Whether the intervals that `judgec rank` corrects with labels cover at 95%, and how many labels they save.

Usage: python benchmarks/leaderboard.py DATA_FOLDER [--trials N]

A set's prompts stand for the population, so people's figure on all of them is the truth. Each trial draws
prompts from it with replacement, and keeps the labels of only a few. The judges are recorded LLM verdicts, which
were never fitted to these rows, and "longer wins", which shows what a poor judge costs.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from judgec.data import read_rows
from judgec.evaluation.labelled_set import LabelledSet
from judgec.evaluation.leaderboard import leaderboard, powered_mean_label, powered_win_rate
from judgec.evaluation.observed import Observations
from judgec.evaluation.recorded import from_column
from judgec.evaluation.systems import Tournament, system_names, tournament
from judgec.stats.basics import Estimate
from judgec.stats.ratings import Battles, Games, win_rates

LONGER = "longer wins"
SETS = (
    ("pairs/mtbench", "gpt-4"),
    ("pairs/mtbench", LONGER),
    ("pairs/pandalm", "gpt-3.5-turbo"),
    ("ratings/summeval", "gpt-4o"),
    ("ratings/hanna", "chatgpt"),
    ("ratings/topicalchat", "g-eval-gpt-3.5"),
)
PROMPTS, LABELLED = 500, (20, 50)
# Ratings are resampled inside each trial, which is slow, so they get one trial in this many.
RATINGS_EVERY, RATING_RESAMPLES = 5, 100


def population(path: Path, judge: str) -> Tournament:
    rows = list(read_rows(path))
    if judge == LONGER:
        gaps = [len(row.responses[0]) - len(row.responses[1]) for row in rows]
        verdicts = ["a" if gap > 0 else "b" if gap < 0 else "tie" for gap in gaps]
        pairs = zip(rows, verdicts, strict=True)
        rows = [replace(row, fields={**row.fields, "recorded": {LONGER: each}}) for row, each in pairs]
    observed = list(Observations(LabelledSet.read(rows), tuple(from_column(f"recorded.{judge}", rows))))
    return tournament(observed, system_names(rows))


def drawn_from(whole: Tournament, labelled: int, random: np.random.Generator) -> Tournament:
    drawn = random.choice(np.unique(whole.battles.prompts), PROMPTS)

    def rows_of(prompts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        numbers, rows = np.nonzero(drawn[:, None] == prompts)
        return rows, numbers

    at, prompts = rows_of(whole.battles.prompts)
    old = whole.battles
    battles = Battles(old.systems, old.first[at], old.second[at], prompts, old.length_gap[at])
    own, numbers = rows_of(whole.responses.prompts)
    responses = whole.responses.subset(own)
    responses = responses._replace(prompts=numbers, labels=np.where(numbers < labelled, responses.labels, np.nan))
    labels = np.where(prompts < labelled, whole.labelled[at], np.nan)
    return Tournament(whole.names, battles, whole.judged[at], labels, responses)


def covers(estimate: Estimate, truth: float) -> bool:
    return estimate.low <= truth <= estimate.high


def simulate(whole: Tournament, labelled: int, trials: int) -> dict[str, list[float]]:
    games = Games(np.ones(len(whole.labelled)), whole.labelled)
    true_rates, true_ratings = win_rates(*whole.battles.head_to_head(games)), whole.battles.ratings(games)
    random = np.random.default_rng(0)
    seen: dict[str, list[float]] = defaultdict(list)
    for trial in range(trials):
        sample = drawn_from(whole, labelled, random)
        for system, truth in enumerate(true_rates):
            if rate := powered_win_rate(sample, system):
                for name, estimate in (("corrected", rate.estimate), ("alone", rate.labels_alone)):
                    seen[name].append(covers(estimate, truth))
                    seen[f"{name} width"].append(estimate.high - estimate.low)
                    seen[f"{name} error"].append((estimate.value - truth) ** 2)
            if mean := powered_mean_label(sample.responses, system):
                truth = whole.responses.labels[whole.responses.systems == system].mean()
                seen["mean label"].append(covers(mean.estimate, truth))
        if trial % RATINGS_EVERY == 0:
            for each in leaderboard(sample, "", resamples=RATING_RESAMPLES).systems:
                system = whole.names.index(each.name)
                seen["judge"].append(covers(each.win_rate, true_rates[system]))
                if each.corrected and each.corrected.place:
                    seen["rating"].append(covers(each.corrected.place.rating, true_ratings[system]))
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--trials", type=int, default=400)
    arguments = parser.parse_args()
    print(f"{arguments.trials} trials of {PROMPTS} prompts. The share of 95% intervals that hold people's figure:\n")
    headers = ["Set", "Judge", "Labelled prompts", "Judge alone", "Labels alone", "Corrected win rate"]
    headers += ["Corrected rating", "Corrected mean label", "Labels saved, by width", "By squared error"]
    print("|", " | ".join(headers), "|\n" + "|---" * len(headers) + "|")
    for name, judge in SETS:
        whole = population(arguments.data / f"{name}.jsonl", judge)
        for labelled in LABELLED:
            mean = {key: np.mean(each) for key, each in simulate(whole, labelled, arguments.trials).items()}
            shares = (mean.get(key) for key in ("judge", "alone", "corrected", "rating", "mean label"))
            # A squared width or error falls as one over the number of labels.
            saved = (
                1 - (mean["corrected width"] / mean["alone width"]) ** 2,
                1 - mean["corrected error"] / mean["alone error"],
            )
            cells = [Path(name).name, judge, str(labelled), *("" if one is None else f"{one:.1%}" for one in shares)]
            print("|", " | ".join([*cells, *(f"{one:.0%}" for one in saved)]), "|", flush=True)


if __name__ == "__main__":
    main()
