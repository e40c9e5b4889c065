"""Keeping an audit within its time: a slow program is set aside, and the rest stop at a deadline."""

import threading
import time
from collections import Counter
from collections.abc import Sequence

from judgec.features.replay import ServedSandbox
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import Outcome
from judgec.spec.errors import JudgecError
from judgec.spec.rows import CaseInput

SET_ASIDE = "not run: it was shown to be slow"

_FIRST_STRETCH, _LONGEST_STRETCH = 4, 256
_STRETCH_SECONDS = 1.0
# A program is slow once cases that each take this long have cost so much in all.
_SLOW_CASE_SECONDS, _SLOW_TOTAL_SECONDS = 0.1, 2.0


class OutOfTime(Exception):
    """The audit's time is up."""


class TimedSandbox(ServedSandbox):
    """Cases run a stretch at a time, so that neither a slow program nor a local model can hold the audit long."""

    def __init__(self, judge: Judge, deadline: float, slow: Sequence[int] = ()) -> None:
        """`deadline` is by `time.monotonic`. The programs at the positions in `slow` are never run."""
        super().__init__(judge.sandbox.programs, limits=judge.limits, run_code=judge.run_code)
        self.deadline = deadline
        # By position, each program that was set aside, with the response that showed it.
        self.slow: dict[int, str] = {}
        self.seconds_per_case = 0.0
        self._load_failures.update(dict.fromkeys(slow, SET_ASIDE))
        self._share_allowance = False
        self._spent: Counter[int] = Counter()
        self._stretch: Sequence[CaseInput] = ()
        self._size = _FIRST_STRETCH

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def run(self, cases: Sequence[CaseInput], *, reasons: bool = False, timed: bool = False) -> list[Outcome]:
        outcomes: list[Outcome] = []
        alarm = threading.Timer(max(0.0, self.seconds_left), self.close)
        alarm.start()
        try:
            while len(outcomes) < len(cases):
                if self.seconds_left <= 0:
                    raise OutOfTime
                outcomes += self._run_stretch(cases[len(outcomes) :][: self._size], reasons, timed)
        except (JudgecError, ValueError):
            # Closing ends a worker in mid-call.
            if self.seconds_left > 0:
                raise
            raise OutOfTime from None
        finally:
            alarm.cancel()
        return outcomes

    def _run_stretch(self, cases: Sequence[CaseInput], reasons: bool, timed: bool) -> list[Outcome]:
        self._stretch, started, were_slow = cases, time.monotonic(), len(self.slow)
        is_watched = self._size < _LONGEST_STRETCH
        outcomes = super().run(cases, reasons=reasons, timed=timed or is_watched)
        for case, outcome in zip(cases, outcomes, strict=True):
            for position, seconds in outcome.seconds.items():
                self._spent[position] += round(1000 * seconds) * (seconds > _SLOW_CASE_SECONDS)
                if self._spent[position] > 1000 * _SLOW_TOTAL_SECONDS and position not in self.slow:
                    self._set_aside(position, case)
                    self.close()
        if len(self.slow) == were_slow and len(cases) >= min(self._size, 8):
            self.seconds_per_case = (time.monotonic() - started) / len(cases)
            fitting = int(_STRETCH_SECONDS / max(self.seconds_per_case, 1e-6))
            self._size = max(1, min(fitting, 4 * self._size, _LONGEST_STRETCH))
        return outcomes

    def _overran(self, cell: int) -> None:
        at, position = divmod(cell, len(self.programs))
        self._set_aside(position, self._stretch[min(at, len(self._stretch) - 1)])

    def _set_aside(self, position: int, case: CaseInput) -> None:
        self.slow[position] = case.response
        self._load_failures[position] = SET_ASIDE
