"""Importing and auditing foreign programs: how many load, whether their scores hold, and what the audit finds.

    python benchmarks/foreign_programs.py DATA PROGRAMS

PROGRAMS holds `judging_function` programs at any depth, which also run unsandboxed.
"""

from collections.abc import Sequence
from pathlib import Path

import click
from peer import plain_function

import judgec
from judgec.auditing import behaviour
from judgec.auditing.probes import cases_of, sample_rows
from judgec.auditing.report import audit
from judgec.compiler.foreign import import_programs
from judgec.data import read_rows
from judgec.judging.judge import programs_of
from judgec.runtime.sandbox import Sandbox
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row

ROWS = 30


def report_import(programs: Path, rows: Sequence[Row]) -> None:
    cases, paths = cases_of(rows), sorted(programs.rglob("*.py"))
    loaded = compared = different = 0
    for path in paths:
        try:
            bundle, _, failing = import_programs([path], "foreign", rows)
        except JudgecError as error:
            print(error.message)
            continue
        loaded += 1
        with Sandbox(programs_of(bundle), raw=True) as sandbox:
            outcomes = sandbox.run(cases)
        plain = plain_function(path)
        for case, outcome in zip(cases, outcomes, strict=True):
            if not outcome.errors:
                compared += 1
                different += abs(outcome.scores[0] - plain(case.prompt, case.response)) > 1e-9
        if failing:
            with judgec.Judge(bundle) as judge:
                found = [each for each in audit(judge, rows).findings if each.code == behaviour.RAISES.code]
            print(f"{path.relative_to(programs)}: {found[0].code} {found[0].message[:110]}", flush=True)
    print(f"\n{loaded} of {len(paths)} load. {different} of {compared:,} raw scores differ from plain Python's.")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("programs", type=click.Path(exists=True, path_type=Path))
def main(data: Path, programs: Path) -> None:
    rows = list(read_rows(data / "pairs" / "judgelm.jsonl"))
    report_import(programs, sample_rows(rows, ROWS))


if __name__ == "__main__":
    main()
