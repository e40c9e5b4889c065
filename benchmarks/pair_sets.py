"""`general` on pairs: as compiled, as shipped and fitted."""

from pathlib import Path

from cross_validation import UNEDITED, cross_validated, observed_on
from pair_verdicts import HALVES, Verdicts, mean_of_sets
from tables import print_table

from judgec.data import read_rows
from judgec.evaluation.observed import Observations
from judgec.spec.bundle import Bundle

# PAJAMA's accuracy on each, as the data's README gives it.
SIX = {"pandalm": 69.8, "autoj": 70.8, "mtbench": 73.8, "arena_judged": 68.5, "judgelm": 82.6, "prometheus": 90.5}
MISLEADING = ("llmbar_natural", "llmbar_adversarial", "judgebench", "rmbench_chat")

Sets = dict[str, tuple[Bundle, Observations]]


def observe_six(judge: str | Path, data: Path) -> Sets:
    return {name: observed_on(judge, read_rows(data / "pairs" / f"{name}.jsonl")) for name in SIX}


def report_six(data: Path, final: Sets) -> None:
    unedited = observe_six(UNEDITED / "general", data)
    shipped = [Verdicts.of(observed) for _, observed in final.values()]
    columns = {
        "Longer wins": [verdicts.longer_wins() for verdicts in shipped],
        "Unedited": [Verdicts.of(observed) for _, observed in unedited.values()],
        "Unedited, fitted": [Verdicts.of(cross_validated(*each)) for each in unedited.values()],
        "Shipped": shipped,
        "Fitted": [Verdicts.of(cross_validated(*each)) for each in final.values()],
    }
    rows: list[list[object]] = [
        [name, len(shipped[at].rows), pajama, *(sets[at] for sets in columns.values()), shipped[at].undecided]
        for at, (name, pajama) in enumerate(SIX.items())
    ]
    total, pajama = sum(len(each.rows) for each in shipped), f"{sum(SIX.values()) / len(SIX):.1f}"
    rows.append(["**Mean**", total, pajama, *map(mean_of_sets, columns.values()), ""])
    for name, development in HALVES:
        halves = [[verdicts.half(development) for verdicts in sets] for sets in columns.values()]
        rows.append([name, sum(len(each.rows) for each in halves[0]), "", *map(mean_of_sets, halves), ""])
    print_table("Pairs", ["Set", "n", "PAJAMA", *columns, "Ties, abstentions"], rows)


def report_misleading(data: Path) -> None:
    rows = []
    for name in MISLEADING:
        shipped = Verdicts.of(observed_on("general", read_rows(data / "pairs" / f"{name}.jsonl"))[1])
        rows.append([name, len(shipped.rows), shipped.longer_wins(), shipped, shipped.undecided])
    print_table("Where programs fail", ["Set", "n", "Longer wins", "Shipped", "Ties, abstentions"], rows)
