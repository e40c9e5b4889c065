"""What the pages of `eval` and `rank` share: rows that were judged already, and the judge behind them."""

import random
from collections.abc import Mapping

from judgec.evaluation.observed import Observations
from judgec.judging.judge import Judge
from judgec.reports.html.explorer import MOST_DETAILED, Explorer, Opened
from judgec.reports.html.plots import Agreement, program_agreement
from judgec.spec.bundle import Bundle


def open_rows(explorer: Explorer, rows: Mapping[int, Opened], bundle: Bundle | None, run_code: bool) -> None:
    """Verdicts that were recorded elsewhere have no programs to give reasons."""
    if bundle is None:
        explorer.open(rows, {})
        return
    with Judge(bundle, run_code=run_code) as judge:
        explorer.open(rows, {"": judge})


def sampled(count: int, size: int = MOST_DETAILED) -> set[int]:
    """Positions of a repeatable random sample."""
    return set(random.Random(0).sample(range(count), min(count, size)))


def agreement_on(observed: Observations, bundle: Bundle | None) -> Agreement | None:
    files = [entry.file for entry in bundle.manifest.programs] if bundle else []
    return program_agreement(
        files, [one.scores for at in sorted(sampled(len(observed))) for one in observed[at].outcomes]
    )
