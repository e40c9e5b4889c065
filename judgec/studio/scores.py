"""What each program said of the studio's rows, kept so that a refit runs nothing and an edit runs one program."""

import time
from collections.abc import Mapping, Sequence

from judgec.evaluation.labelled_set import PEOPLE, LabelledSet
from judgec.evaluation.labels import Label, Ratings
from judgec.evaluation.observed import Observations
from judgec.features.replay import ServedSandbox
from judgec.judging.columns import ProgramColumns
from judgec.judging.judge import Judge, programs_of
from judgec.runtime.sandbox import Outcome, Program
from judgec.spec.bundle import Bundle
from judgec.spec.listener import Listener
from judgec.spec.rows import Row

_TRIAL_SECONDS, _TRIAL_BATCH, _TRIAL_ERRORS = 60, 8, 8


class Scores:
    def __init__(self, rows: Mapping[str, Row], judge: Judge, listener: Listener) -> None:
        self._rows = rows
        self._cases = [case for row in rows.values() for case in row.cases()]
        self._width = width = len(self._cases) // len(rows)
        self._places = {key: range(at * width, (at + 1) * width) for at, key in enumerate(rows)}
        self._columns = ProgramColumns(self._cases)
        outcomes: list[Outcome] = []
        for done, (_, own) in enumerate(judge.outcomes(list(rows.values())), start=1):
            outcomes += own
            listener.advance("Judging", done, len(rows))
        self._columns.keep(judge.sandbox.programs, outcomes)

    def try_program(self, program: Program) -> str:
        """Runs an edited program in the sandbox. Returns why it was stopped early, if it was."""
        if program in self._columns.cells:
            return ""
        column: list[Outcome] = []
        errors: list[str] = []
        deadline = time.monotonic() + _TRIAL_SECONDS
        with ServedSandbox([program]) as sandbox:
            while len(column) < len(self._cases):
                # Batches start at one case, so that a program that always loops is waited for only once.
                batch = self._cases[len(column) : len(column) + min(_TRIAL_BATCH, len(column) or 1)]
                outcomes = sandbox.run(batch)
                column += outcomes
                errors += [each.errors[0] for each in outcomes if each.errors]
                if slow := next((why for why in errors[-len(batch) :] if "time limit" in why), None):
                    return f"It was stopped: it {slow}."
                if len(errors) >= min(_TRIAL_ERRORS, len(self._cases)) and 2 * len(errors) > len(column):
                    return f"It failed on {len(errors)} of the first {len(column)} responses: {errors[0]}."
                if time.monotonic() > deadline:
                    return f"It is too slow: it scored {len(column):,} responses in {_TRIAL_SECONDS} seconds."
        self._columns.keep([program], column)
        return ""

    def observed(self, bundle: Bundle, keys: Sequence[str], ratings: Mapping[str, Ratings]) -> Observations:
        rows = tuple(self._rows[key] for key in keys)
        labels = tuple(Label(ratings[key]) if key in ratings else None for key in keys)
        flat = self._columns.outcomes(programs_of(bundle), (place for key in keys for place in self._places[key]))
        outcomes = tuple(tuple(flat[at : at + self._width]) for at in range(0, len(flat), self._width))
        return Observations(LabelledSet(rows, labels, "label", PEOPLE), (), outcomes).under(bundle.manifest)
