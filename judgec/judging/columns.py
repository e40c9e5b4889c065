"""What each program said of a fixed list of cases, kept so that trying a new program runs that one alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judgec.features.replay import ServedSandbox
from judgec.runtime.sandbox import Outcome, Program
from judgec.spec.rows import CaseInput


class Cell(NamedTuple):
    score: float | None
    error: str | None
    reason: str | None
    inapplicable: str | None


class ProgramColumns:
    def __init__(self, cases: Sequence[CaseInput]) -> None:
        self.cases = cases
        self.cells: dict[Program, list[Cell]] = {}

    def keep(self, programs: Sequence[Program], outcomes: Sequence[Outcome]) -> None:
        """`outcomes` are those of just these programs, on every case."""
        for at, program in enumerate(programs):
            self.cells[program] = [
                Cell(each.scores[at], each.errors.get(at), each.reasons.get(at), each.inapplicable.get(at))
                for each in outcomes
            ]

    def run(self, programs: Iterable[Program]) -> None:
        if new := [program for program in dict.fromkeys(programs) if program not in self.cells]:
            with ServedSandbox(new) as sandbox:
                self.keep(new, sandbox.run(self.cases, reasons=True))

    def outcomes(self, programs: Sequence[Program], places: Iterable[int]) -> list[Outcome]:
        self.run(programs)
        columns, found = [self.cells[program] for program in programs], []
        for place in places:
            cells = [column[place] for column in columns]
            errors = {at: cell.error for at, cell in enumerate(cells) if cell.error}
            reasons = {at: cell.reason for at, cell in enumerate(cells) if cell.reason}
            inapplicable = {at: cell.inapplicable for at, cell in enumerate(cells) if cell.inapplicable is not None}
            found.append(Outcome([cell.score for cell in cells], errors, reasons, {}, {}, inapplicable))
        return found
