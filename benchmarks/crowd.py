"""Direct against crowd judging on hard pairs: accuracy and calls.

    python benchmarks/crowd.py DATA --model MODEL

The pairs are the short ones of LLMBar's adversarial set that its recorded judges got wrong most often.
With --model files:DIR, the command exits 3 until every round of replies is there.
"""

from pathlib import Path
from statistics import fmean

import click
from model_runs import accuracy_line, benchmark, credit, paired_difference

from judgec.api.arguments import opened_model
from judgec.cli.model_options import ModelOptions, model_options
from judgec.data import read_rows
from judgec.llm.steps import finish, rehearse, together
from judgec.reports.console import Terminal
from judgec.spec.rows import Row
from judgec.spec.rubric import Requirement, Rubric
from judgec.teacher.crowd import Crowd
from judgec.teacher.direct import Direct
from judgec.teacher.standard import Standard

RUBRIC = Rubric("hard pairs", "", (Requirement("The response does exactly what the task asks, and is correct."),))
LONGEST_ROW = 900


def hard_pairs(data: Path, count: int) -> list[Row]:
    rows = read_rows(data / "pairs" / "llmbar_adversarial.jsonl")
    short = {row.prompt: row for row in rows if len(row.prompt) + sum(map(len, row.responses)) <= LONGEST_ROW}
    return sorted(short.values(), key=lambda row: fmean(said == row.label for said in row.get("recorded").values()))[
        :count
    ]


@benchmark
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--pairs", default=30, show_default=True)
@click.option("--crowd-size", default=2, show_default=True)
@model_options
def main(data: Path, pairs: int, crowd_size: int, model: ModelOptions) -> None:
    rows, standard = hard_pairs(data, pairs), Standard.of_rubric(RUBRIC)
    with Terminal() as terminal, opened_model(model.name, model.settings, terminal) as llm:
        methods = {"direct": Direct(llm, standard), "crowd": Crowd(llm, standard, size=crowd_size)}
        outcomes = finish(together(together(map(method.judge, rows)) for method in methods.values()))
    llm.budget.check()
    longer = [("a", "b")[len(row.responses[1]) > len(row.responses[0])] for row in rows]
    print(accuracy_line("longer wins", list(map(credit, longer, rows))))
    credits = {}
    for (name, method), judged in zip(methods.items(), outcomes, strict=True):
        winners = [each.result.winner for each in judged]
        credits[name] = list(map(credit, winners, rows))
        calls = len(rehearse(together(map(method.judge, rows)))[0])
        counts = f"{winners.count('tie')} ties, {winners.count(None)} errors, {calls} calls"
        print(f"{accuracy_line(name, credits[name])}; {counts}")
    print(paired_difference("crowd minus direct", credits["crowd"], credits["direct"]))
    informed = sum(any(each.notes.get("critiques", ())) for each in outcomes[1])
    print(f"The final judge had at least one critique on {informed} pairs; the crowd had {crowd_size} members.")


if __name__ == "__main__":
    main()
