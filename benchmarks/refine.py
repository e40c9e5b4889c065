"""One round of refinement: accuracy before and after, on pairs that chose nothing.

    python benchmarks/refine.py DATA --model MODEL [--judge JUDGE] [--output DIR]

The judge is by default a three-line rubric compiled without a model, as a new user would have.
With --model files:DIR, the command exits 3 until every round of replies is there.
"""

from pathlib import Path

import click
from model_runs import benchmark

import judgec
from judgec.cli.model_options import ModelOptions, model_options, using_model
from judgec.compiler.refine import Refiner
from judgec.data import read_rows
from judgec.evaluation.truth import Truth
from judgec.reports.refine_view import print_refinement
from judgec.spec.folder import write_folder

FIRST_RUBRIC = "- Is relevant\n- Is readable\n- Is concise\n"


@benchmark
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--judge", "judge_name")
@click.option("--set", "name", default="pandalm", show_default=True)
@click.option("--output", type=click.Path(path_type=Path), help="A folder for the refined judge.")
@model_options
def main(data: Path, judge_name: str | None, name: str, output: Path | None, model: ModelOptions) -> None:
    rows = read_rows(data / "pairs" / f"{name}.jsonl")
    with judgec.load(judge_name) if judge_name else judgec.compile(FIRST_RUBRIC) as judge, using_model(model) as llm:
        refinement = Refiner(judge, llm, mistakes=30, repairs=1).refine(rows, Truth())
    print_refinement(refinement)
    if output:
        write_folder(refinement.bundle, output)


if __name__ == "__main__":
    main()
