"""What a compile from 200 labels achieves, and what its rounds of counterexamples add, as Markdown.

    python benchmarks/taught.py DATA [FOLDER]

FOLDER holds the judges that `taught_judges.py` wrote. They are measured on the groups that gave them no label.
"""

import warnings
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from cross_validation import UNEDITED
from model_runs import benchmark
from tables import print_table
from taught_judges import PAIR_SETS, PASS_FAIL_RUBRICS, is_unread, only, records_of, split

import judgec
from judgec.stats.basics import group_numbers

COLUMNS = ("Length", "Blind, fitted", "Taught")
RESAMPLES = 2000
_CREDIT = {"a": 1.0, "pass": 1.0, "b": 0.0, "fail": 0.0}


class Judged(NamedTuple):
    """`said` is by column and row: 1 for side a or a pass, 0 for side b or a failure, and otherwise one half."""

    records: list[dict]
    said: np.ndarray

    @classmethod
    def of(cls, data: Path, name: str, folder: Path) -> "Judged":
        records = [each for each in split(records_of(data, name))[1] if each.get("label") != "tie"]
        if "passed" in records[0]:
            lengths = np.array([len(each["response"]) for each in records])
            longer = lengths > np.median(lengths)
        else:
            longer = 0.5 + 0.5 * np.sign([len(each["response_a"]) - len(each["response_b"]) for each in records])
        runs = (judgec.run(folder / Path(name).name / kind, only(records)) for kind in ("blind", "taught"))
        return cls(
            records, np.array([longer, *([_CREDIT.get(one.verdict, 0.5) for one in run.results] for run in runs)])
        )

    def unread(self) -> "Judged":
        chosen = [at for at, each in enumerate(self.records) if is_unread(each)]
        return Judged([self.records[at] for at in chosen], self.said[:, chosen])

    def figures(self, random: np.random.Generator) -> np.ndarray:
        """Accuracy, balanced for pass and fail, by column and then for the gain; first as it is, then resampled."""
        truth = np.array([each.get("passed", each.get("label") == "a") for each in self.records])
        groups = group_numbers([each["group"] for each in self.records])
        count = groups.max() + 1
        weights = np.vstack([np.ones(count), random.multinomial(count, np.full(count, 1 / count), RESAMPLES)])[
            :, groups
        ]
        credit = np.where(truth, self.said, 1 - self.said)
        kinds = (truth, ~truth) if "passed" in self.records[0] else (truth | True,)
        rates = 100 * np.mean([credit @ (weights * kind).T / (weights @ kind) for kind in kinds], axis=0)
        return np.vstack([rates, rates[2] - rates[1]])


def line(name: str, sets: list[Judged]) -> list[object]:
    random = np.random.default_rng(0)
    figures = np.mean([each.figures(random) for each in sets], axis=0)
    cells = ("{:.1f} ({:.1f} to {:.1f})".format(own[0], *np.nanpercentile(own[1:], [2.5, 97.5])) for own in figures)
    return [name, sum(len(each.records) for each in sets), *cells]


@benchmark
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=UNEDITED / "taught")
def main(data: Path, folder: Path) -> None:
    warnings.simplefilter("ignore")
    tasks = {"Pass or fail, balanced accuracy": PASS_FAIL_RUBRICS, "Pairs": [f"pairs/{name}" for name in PAIR_SETS]}
    for title, names in tasks.items():
        sets = {Path(name).name: Judged.of(data, name, folder) for name in names}
        rows = [line(name, [each]) for name, each in sets.items()]
        rows += [
            line("**Mean**", [*sets.values()]),
            line("Mean, half never read", [*map(Judged.unread, sets.values())]),
        ]
        print_table(title, ["Set", "n", *COLUMNS, "Gain from the rounds"], rows)


if __name__ == "__main__":
    main()
