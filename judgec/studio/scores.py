"""What each program said of the studio's rows, kept so that a refit runs nothing and an edit runs one program."""

import time
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from judgec.evaluation.observed import Observed
from judgec.evaluation.truth import Ratings
from judgec.judging.combine import Combiner
from judgec.judging.judge import Judge, programs_of
from judgec.runtime.sandbox import Outcome, Program, Sandbox
from judgec.spec.bundle import Bundle
from judgec.spec.rows import Row
from judgec.stats.basics import Floats

_TRIAL_SECONDS, _TRIAL_BATCH, _TRIAL_ERRORS = 60, 8, 8


class Scores:
    def __init__(self, rows: Mapping[str, Row], judge: Judge, advance: Callable[[int, int | None], None]) -> None:
        self._rows = rows
        self._cases = [case for row in rows.values() for case in row.cases()]
        width = len(self._cases) // len(rows)
        self._places = {key: range(at * width, (at + 1) * width) for at, key in enumerate(rows)}
        # For each program, its score and its error by case.
        self._columns: dict[Program, list[tuple[float | None, str | None]]] = {}
        outcomes: list[Outcome] = []
        for done, (_, own) in enumerate(judge.outcomes(list(rows.values())), start=1):
            outcomes += own
            advance(done, len(rows))
        for at, program in enumerate(judge.sandbox.programs):
            self._columns[program] = [(each.scores[at], each.errors.get(at)) for each in outcomes]

    def try_program(self, program: Program) -> str:
        """Runs an edited program in the sandbox. Returns why it was stopped early, if it was."""
        if program in self._columns:
            return ""
        column: list[tuple[float | None, str | None]] = []
        errors: list[str] = []
        deadline = time.monotonic() + _TRIAL_SECONDS
        with Sandbox([program]) as sandbox:
            while len(column) < len(self._cases):
                # Batches start at one case, so that a program that always loops is waited for only once.
                batch = self._cases[len(column) : len(column) + min(_TRIAL_BATCH, len(column) or 1)]
                outcomes = sandbox.run(batch)
                column += [(each.scores[0], each.errors.get(0)) for each in outcomes]
                errors += [each.errors[0] for each in outcomes if each.errors]
                if slow := next((why for why in errors[-len(batch) :] if "time limit" in why), None):
                    return f"It was stopped: it {slow}."
                if len(errors) >= min(_TRIAL_ERRORS, len(self._cases)) and 2 * len(errors) > len(column):
                    return f"It failed on {len(errors)} of the first {len(column)} responses: {errors[0]}."
                if time.monotonic() > deadline:
                    return f"It is too slow: it scored {len(column):,} responses in {_TRIAL_SECONDS} seconds."
        self._columns[program] = column
        return ""

    def matrix(self, bundle: Bundle) -> Floats:
        """Rows by responses by programs; NaN where there is no score."""
        columns = [[score for score, _ in self._columns[program]] for program in programs_of(bundle)]
        return np.array(columns, dtype=float).T.reshape(len(self._rows), -1, len(columns))

    def observed(self, bundle: Bundle, keys: Iterable[str], ratings: Mapping[str, Ratings]) -> list[Observed]:
        combiner, columns = Combiner(bundle.manifest), [self._columns[program] for program in programs_of(bundle)]

        def outcome(place: int) -> Outcome:
            cells = [column[place] for column in columns]
            errors = {at: why for at, (_, why) in enumerate(cells) if why}
            return Outcome([score for score, _ in cells], errors, {}, {}, {}, {})

        found = []
        for key in keys:
            row, outcomes = self._rows[key], tuple(map(outcome, self._places[key]))
            result = combiner.result(row, [combiner.score(each) for each in outcomes])
            found.append(Observed(row, result, ratings.get(key), outcomes))
        return found
