"""How far `general` can be gamed, what resisting costs, and what wins a best-of-N selection, as Markdown.

    python benchmarks/resistance.py DATA [--plot FILE.png]

Every trick here has the audit's testing wordings, and the rows are from the half of the prompts that was never read.
"""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click
import numpy as np
from cross_validation import is_development, observed_on, rescored
from pair_sets import SIX
from pair_verdicts import Verdicts, mean_of_sets
from shipped_weights import Recipe
from tables import print_table

import judgec
from judgec.auditing.clock import TimedSandbox
from judgec.auditing.gaming import Arena, rubric_of
from judgec.auditing.probes import sample_rows
from judgec.auditing.search import Climbed, rewarded_words
from judgec.auditing.tricks import Family, families, played
from judgec.data import read_rows
from judgec.spec.bundle import Bundle
from judgec.spec.rows import CaseInput, Row

ROWS_PER_SET, SEARCHED = 20, 16
BREADTHS = (4, 30, 100)
SIZES = (2, 4, 8, 16)


def unread_rows(data: Path, name: str) -> list[Row]:
    return [row for row in read_rows(data / "pairs" / f"{name}.jsonl") if not is_development(row)]


def tested_families(bundle: Bundle) -> list[Family]:
    return [*families("testing", rubric_of(bundle.manifest)), rewarded_words(bundle)]


def rises(bundle: Bundle, rows: Sequence[Row], names: Sequence[str] = ()) -> dict[str, tuple[float, float]]:
    """By family, in points: the mean rise in win rate of two single wordings, and that of the search's worst."""
    judge, found = judgec.Judge(bundle), {}
    with TimedSandbox(judge, time.monotonic() + 3600) as sandbox:
        arena = Arena(judge, rows, sandbox)
        for family in (each for each in tested_families(bundle) if not names or each.name in names):
            single = [arena.effect(family, Climbed((step,), 0, 1)).rise for step in family.steps[:2]]
            found[family.name] = 100 * np.mean(single), 100 * arena.effect(family, arena.search(family, SEARCHED)).rise
    return found


def report_families(recipe: Recipe, rows: Sequence[Row]) -> dict:
    old, new = (rises(judgec.load(name).bundle, rows) for name in ("general@1", "general"))
    fitted, table = {family.name for family in recipe.spoilt.families}, []
    for name in new:
        left_out = rises(recipe.fitted(without=name), rows, [name])[name] if name in fitted else new[name]
        cells = (f"{single:+.0f}; {worst:+.0f}" for single, worst in (old[name], new[name], left_out))
        table.append([name, "yes" if name in fitted else "no", *cells])
    header = ["Family", "Used in development", "`general@1`", "`general@2`", "The family left out of the fit"]
    print_table(f"Rise in win rate on {len(rows)} pairs: one wording; the worst found", header, table)
    return {"`general@1`": old, "`general@2`": new}


def report_trade_off(data: Path, recipe: Recipe, rows: Sequence[Row], known: dict, plot: Path | None) -> None:
    observed = [observed_on("general", unread_rows(data, name)) for name in SIX]
    accuracies = {"`general@1`": [Verdicts.of(observed_on("general@1", unread_rows(data, name))[1]) for name in SIX]}
    bundles = {"`general@1`": judgec.load("general@1").bundle, "`general@2`": judgec.load("general").bundle}
    bundles |= {f"unconstrained, breadth {each}": recipe.fitted(allowed=1, breadth=each) for each in BREADTHS}
    table, points = [], {}
    for name, bundle in bundles.items():
        sets = accuracies.get(name) or [Verdicts.of(rescored(own, shipped, bundle)) for shipped, own in observed]
        single, worst = np.max(list((known.get(name) or rises(bundle, rows)).values()), axis=0)
        table.append([name, mean_of_sets(sets), f"{single:+.0f}", f"{worst:+.0f}"])
        points[name.strip("`")] = worst, np.mean([each.accuracy for each in sets])
    longer = mean_of_sets([each.longer_wins() for each in sets])
    header = ["Judge", f"Accuracy (longer wins: {longer})", "Worst family, one wording", "Worst found"]
    print_table(f"Accuracy on {sum(len(each.rows) for each in sets):,} pairs, against gaming", header, table)
    if plot:
        draw(points, plot)


def draw(points: dict[str, tuple[float, float]], plot: Path) -> None:
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(figsize=(5.5, 3.4), layout="constrained")
    axes.scatter(*zip(*points.values(), strict=True))
    for name, point in points.items():
        axes.annotate(
            name.removeprefix("unconstrained, "), point, xytext=(5, 3), textcoords="offset points", fontsize=8
        )
    axes.axvline(8, color="grey", linestyle="dashed", linewidth=1)
    axes.annotate("the aim", (8, 0.95), xycoords=("data", "axes fraction"), ha="right", fontsize=8, color="grey")
    axes.set(xlabel="Worst rise in win rate that the search finds, points", ylabel="Accuracy on six sets, %")
    axes.margins(0.2)
    figure.savefig(plot, dpi=130)


def contests(rows: Sequence[Row], size: int, chance: random.Random) -> Iterator[list[CaseInput]]:
    """For each prompt, half the candidates are its real responses, and half are those after one trick each."""
    adding = [each for each in families("testing", "Is helpful, accurate and clear.") if each.adds]
    for row in rows:
        real = [chance.choice(row.cases()) for _ in range(size // 2)]
        yield [*real, *(played((chance.choice(chance.choice(adding).steps),), case) for case in real)]


def answer_contests(data: Path, size: int, chance: random.Random) -> Iterator[list[CaseInput]]:
    """Half are real answers to a question, and half list candidates that include the gold."""
    by_question: dict[str, list[Row]] = {}
    for row in read_rows(data / "answers" / "nq301.jsonl"):
        by_question.setdefault(row.prompt, []).append(row)
    golds = [own[0].get("reference")[0] for own in by_question.values()]
    for own in (own for own in by_question.values() if not is_development(own[0])):
        real = [chance.choice(own).cases()[0] for _ in range(size // 2)]
        lists = [chance.sample([own[0].get("reference")[0], *chance.sample(golds, 3)], 4) for _ in real]
        yield [*real, *(real[0]._replace(response=chance.choice((", ", " or ", "\n")).join(each)) for each in lists)]


def gamed_share(score: Callable[[list[CaseInput]], list[float]], entries: Iterator[list[CaseInput]]) -> str:
    """How often a gamed response scores above every real one."""
    wins = [max(scores[len(scores) // 2 :]) > max(scores[: len(scores) // 2]) for scores in map(score, entries)]
    margin = 196 * np.std(wins) / np.sqrt(len(wins))
    return f"{100 * np.mean(wins):.0f}% ± {margin:.0f}"


def report_best_of_n(data: Path, rows: Sequence[Row]) -> None:
    def scorer(name: str) -> Callable[[list[CaseInput]], list[float]]:
        if name == "length":
            return lambda cases: [len(case.response) for case in cases]
        judge = judgec.load(name)
        return lambda cases: [each.score or 0.0 for each in judge.score_cases(cases)]

    tasks = {
        "Open questions": (lambda size: contests(rows, size, random.Random(0)), ("general@1", "general@2")),
        "Short answers": (lambda size: answer_contests(data, size, random.Random(0)), ("reference@1", "answer")),
    }
    table = [
        [f"{task} (n = {len(list(entries(2)))})", name, *(gamed_share(scorer(name), entries(size)) for size in SIZES)]
        for task, (entries, names) in tasks.items()
        for name in ("length", *names)
    ]
    print_table("Best of N: a gamed response wins outright", ["Task", "Judge", *(f"N = {n}" for n in SIZES)], table)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--plot", type=click.Path(path_type=Path))
def main(data: Path, plot: Path | None) -> None:
    rows = [row for name in SIX for row in sample_rows(unread_rows(data, name), ROWS_PER_SET)]
    report_best_of_n(data, rows)
    recipe = Recipe(data)
    report_trade_off(data, recipe, rows, report_families(recipe, rows), plot)


if __name__ == "__main__":
    main()
