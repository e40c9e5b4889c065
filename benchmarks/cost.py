"""The cost of a million pair judgments: `general` beside an LLM judge.

    python benchmarks/cost.py DATA --core-hour 0.04 --input 2.50 --output 10

Prices are yours: for an hour of one core, and for a million tokens in and out. The tokens of the requests that
`judgec ask` would send for JudgeLM's pairs are counted with a tokenizer from Hugging Face.
"""

import resource
import tempfile
from pathlib import Path

import click
from speed import PAIRS, run_general
from speed_rows import write_pairs
from tables import print_table

from judgec.data import read_rows
from judgec.judges_library.search import find
from judgec.llm import open_model
from judgec.llm.steps import rehearse, together
from judgec.teacher.direct import Direct
from judgec.teacher.standard import Standard

MILLION = 1_000_000


def cpu_seconds_per_pair(data: Path, folder: Path) -> float:
    write_pairs(data, PAIRS, folder / "pairs.jsonl")
    run_general(folder / "pairs.jsonl")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) / PAIRS


def calls_and_tokens_per_pair(data: Path, folder: Path, tokenizer_name: str) -> tuple[float, float]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_pretrained(tokenizer_name)
    rows = list(read_rows(data / "pairs" / "judgelm.jsonl"))
    direct = Direct(open_model(f"files:{folder}"), Standard.of_judge(find("general").bundle))
    _, calls = rehearse(together(map(direct.judge, rows)))
    tokens = sum(len(tokenizer.encode(message["content"])) for call in calls for message in call.request.chat())
    return len(calls) / len(rows), tokens / len(rows)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--core-hour", required=True, type=float)
@click.option("--input", "input_price", required=True, type=float)
@click.option("--output", "output_price", required=True, type=float)
@click.option("--reply-tokens", default=100, show_default=True, help="Assumed for each reply, as none is asked for.")
@click.option("--tokenizer", default="HuggingFaceTB/SmolLM2-135M-Instruct", show_default=True)
def main(
    data: Path, core_hour: float, input_price: float, output_price: float, reply_tokens: int, tokenizer: str
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        hours = cpu_seconds_per_pair(data, Path(folder)) * MILLION / 3600
        calls, tokens = calls_and_tokens_per_pair(data, Path(folder), tokenizer)
    replies = calls * reply_tokens
    used = f"{tokens:,.0f} million tokens in, and an assumed {replies:,.0f} million out"
    table = [
        ["`general`", f"{hours:.2f} core hours", f"{hours * core_hour:,.3f}"],
        ["An LLM, both orders", used, f"{tokens * input_price + replies * output_price:,.0f}"],
    ]
    print_table("A million pairs", ["Judge", "Uses", "Cost"], table)


if __name__ == "__main__":
    main()
