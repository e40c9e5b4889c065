"""Every accuracy figure of the bundled judges, as Markdown.

    python benchmarks/accuracy.py DATA [--peer FOLDER] [--plot FILE.png]

Fitted figures come from five folds by prompt. FOLDER holds `judging_function` programs, which run unsandboxed.
"""

import time
from pathlib import Path

import click
from bias_sets import report_bias
from curves import report_curves
from instruction_set import report_instructions
from pair_sets import observe_six, report_misleading, report_six
from peer import peer_seconds
from rating_sets import report_ratings
from unlabelled_voting import report_voting

import judgec
from judgec.data import read_rows


def report_speed(data: Path, peer: Path) -> None:
    rows = list(read_rows(data / "pairs" / "judgelm.jsonl"))
    started = time.perf_counter()
    with judgec.load("general") as judge:
        count = sum(1 for _ in judge.run(rows))
    ours, theirs = count / (time.perf_counter() - started), len(rows) / peer_seconds(peer, rows)
    print(f"\njudgelm, start-up included: {ours:.0f} pairs/s against {theirs:.1f}, or {ours / theirs:.1f} times.")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--peer", type=click.Path(exists=True, path_type=Path))
@click.option("--plot", type=click.Path(path_type=Path))
def main(data: Path, peer: Path | None, plot: Path | None) -> None:
    if peer:
        report_speed(data, peer)
    final = observe_six("general", data)
    report_six(data, final)
    report_misleading(data)
    report_voting(final)
    report_curves(final, plot)
    report_ratings(data)
    report_instructions(data)
    report_bias(data, final)


if __name__ == "__main__":
    main()
