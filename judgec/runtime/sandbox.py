"""Running programs on cases in a pool of sandboxed workers."""

import os
import re
import sys
import threading
import weakref
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from judgec.kit.asking import Question
from judgec.runtime import protocol
from judgec.runtime.codec import Encoded, encode
from judgec.runtime.process import WorkerDied, WorkerProcess
from judgec.spec.errors import JudgecError
from judgec.spec.manifest import LocalModel, Manifest
from judgec.spec.rows import CaseInput
from judgec.spec.traces import program_scope
from judgec.spec.versions import KIT_VERSION

MAX_CASE_CHARS = 20_000_000

_PORTABLE_LAYERS = ("policy", "separate process", "watchdog")
_CHARS_PER_EXTRA_ALLOWANCE = 250_000
_WALL_PER_CPU_SECOND = 10
_MAX_REPLY_BYTES_PER_CELL = 40 * protocol.MAX_NOTE_CHARS
_NAMES_A_CODEC = re.compile(r"\.(?:en|de)code\b|\bbytes\b")
_UNANSWERED = "asked for more entailment or test runs than one case may have"
_BATCH_CASES, _BATCH_CHARS = 256, 2_000_000


class Program(NamedTuple):
    name: str
    source: str
    # The raw scores that map to about 0 and 1, for a foreign program with a range of its own.
    scale: tuple[float, float] | None = None
    # The version of the kit that it was made for. Programs that share a sandbox get the oldest among them.
    kit: int = KIT_VERSION
    # The entailment model that its judge declares.
    model: LocalModel | None = None


class Limits(NamedTuple):
    """What one program may use on one case. Long cases get `cpu_seconds` again for each 250,000 characters."""

    cpu_seconds: float = 2.0
    memory_bytes: int = 1 << 30


DEFAULT_LIMITS = Limits()


class Outcome(NamedTuple):
    """What the programs did on one case, by their position. A score is None for an abstention or an error."""

    scores: list[float | None]
    errors: dict[int, str]
    reasons: dict[int, str]
    # Errors that a program hid with a blanket `except`.
    caught: dict[int, str]
    seconds: dict[int, float]
    # The programs that found nothing to check, with their reasons.
    inapplicable: dict[int, str]
    # What programs asked and have no answer to. Their cells are errors until the case is run again with the answers.
    asked: tuple[Question, ...] = ()
    # For a row with its own rubric: the criteria whose programs these positions count.
    own: Manifest | None = None


class Sandbox:
    """Safe from threads and across forks. Workers start on demand and end with this object."""

    def __init__(
        self, programs: Sequence[Program], *, workers: int = 1, limits: Limits = DEFAULT_LIMITS, raw: bool = False
    ) -> None:
        """With `raw`, any finite number is a score and scales are not applied."""
        self.programs = tuple(programs)
        self._workers = workers
        self._limits = limits
        self._raw = raw
        self._load_failures: dict[int, str] = {}
        self._layers: tuple[str, ...] = ()
        # Setting the timer costs a system call, so the programs of a few cases share one allowance until it runs out.
        self._share_allowance = True
        self._late_modules: frozenset[str] = frozenset()
        self._started: list[WorkerProcess] = []
        self._reset()
        weakref.finalize(self, _close_all, self._started)
        _SANDBOXES.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the workers. A later call starts new ones."""
        self._idle.clear()
        _close_all(self._started)

    @property
    def layers(self) -> tuple[str, ...]:
        """The layers that are on, as a worker found them."""
        if not self._layers:
            self.run([CaseInput("", "")])
        return self._layers

    def run(self, cases: Sequence[CaseInput], *, reasons: bool = False, timed: bool = False) -> list[Outcome]:
        """Every program on every case. A program that loops, crashes or eats memory costs only its own cell."""
        outcomes: list[Outcome] = []
        batch: list[tuple[Encoded, float]] = []
        batch_chars = 0
        for encoded in map(encode, cases):
            chars = sum(map(len, encoded.values()))
            if batch and (len(batch) >= _BATCH_CASES or batch_chars + chars > min(_BATCH_CHARS, MAX_CASE_CHARS)):
                outcomes += self._run_batch(batch, reasons, timed)
                batch, batch_chars = [], 0
            if chars > MAX_CASE_CHARS:
                refusal = f"not run: the case has {chars:,} characters, and the limit is {MAX_CASE_CHARS:,}"
                width = len(self.programs)
                outcomes.append(Outcome([None] * width, dict.fromkeys(range(width), refusal), {}, {}, {}, {}))
                continue
            seconds = self._limits.cpu_seconds * (1 + chars / _CHARS_PER_EXTRA_ALLOWANCE)
            batch.append((encoded, seconds))
            batch_chars += chars
        return outcomes + self._run_batch(batch, reasons, timed) if batch else outcomes

    def _reset(self) -> None:
        self._idle: list[WorkerProcess] = []
        self._slots = threading.Semaphore(self._workers)

    def _run_batch(self, batch: list[tuple[Encoded, float]], reasons: bool, timed: bool) -> list[Outcome]:
        cells = len(batch) * len(self.programs)
        wall_seconds = _WALL_PER_CPU_SECOND * max(case[-1] for case in batch)
        room = (cells + 1) * _MAX_REPLY_BYTES_PER_CELL + len(batch) * protocol.MAX_ASKED_BYTES
        fatal: dict[int, str] = {}
        killed_from_outside: set[int] = set()
        with self._slots:
            while True:
                worker, was_idle = self._take_worker()
                shared = self._share_allowance
                try:
                    message = (batch, set(fatal), reasons, timed, shared)
                    scores, notes = worker.call(message, room, wall_seconds)
                except WorkerDied as death:
                    self._forget(worker)
                    if was_idle and death.cell == protocol.NO_CELL:
                        continue
                    if shared and "time limit" in death.why:
                        self._share_allowance = False
                    # An operator or the system can kill a worker too, so only a second crash is the program's.
                    elif "time limit" not in death.why and death.cell not in killed_from_outside:
                        killed_from_outside.add(death.cell)
                    elif death.cell in fatal or not 0 <= death.cell < cells:
                        raise JudgecError(f"The sandbox {death.why}.", "Check the machine's free memory.") from None
                    else:
                        fatal[death.cell] = death.why
                        if "time limit" in death.why:
                            self._overran(death.cell)
                    continue
                if protocol.NEEDS_MODULES in notes:
                    self._late_modules |= _known_late_modules(notes[protocol.NEEDS_MODULES])
                    self._forget(worker)
                    worker.close()
                    continue
                self._idle.append(worker)
                if fatal:
                    notes["errors"] = [*notes.get("errors", ()), *fatal.items()]
                return self._outcomes(len(batch), scores, notes)

    def _overran(self, cell: int) -> None:
        """Told of each cell of a batch that went over the time limit. Here it costs only that cell."""

    def _outcomes(self, count: int, scores: bytes, notes: dict[str, Any]) -> list[Outcome]:
        width = len(self.programs)
        if self._raw:
            values = [value if value == value else None for value in array("d", scores)]
        else:
            values = [value if 0.0 <= value <= 1.0 else None for value in array("d", scores)]
        failed = self._load_failures
        outcomes = [Outcome(values[n * width : (n + 1) * width], failed.copy(), {}, {}, {}, {}) for n in range(count)]
        for kind in protocol.NOTES:
            for cell, note in notes.get(kind, ()):
                outcome = outcomes[cell // width]
                getattr(outcome, kind)[cell % width] = note
                if kind == "errors":
                    outcome.scores[cell % width] = None
        for cell, questions in notes.get(protocol.ASKED, ()):
            outcome = outcomes[cell // width]
            outcome.scores[cell % width], outcome.errors[cell % width] = None, _UNANSWERED
            outcome.inapplicable.pop(cell % width, None)
            outcomes[cell // width] = outcome._replace(asked=(*outcome.asked, *map(tuple, questions)))
        return outcomes

    def _take_worker(self) -> tuple[WorkerProcess, bool]:
        """A worker, and whether it has been idle, in which time it may have been killed."""
        try:
            return self._idle.pop(), True
        except IndexError:
            return self._start_worker(), False

    def _forget(self, worker: WorkerProcess) -> None:
        if worker not in self._started:
            raise JudgecError("The judge was closed while it was scoring.", "Close it after the work is done.")
        self._started.remove(worker)

    def _start_worker(self) -> WorkerProcess:
        while True:
            # Started first, so that it boots while the policy compiles.
            worker = WorkerProcess()
            self._started.append(worker)
            try:
                room = (len(self.programs) + 1) * _MAX_REPLY_BYTES_PER_CELL
                _, notes = worker.call(self._setup(), room, _WALL_PER_CPU_SECOND * self._limits.cpu_seconds)
            except WorkerDied as death:
                self._forget(worker)
                if not 0 <= death.cell < len(self.programs):
                    raise JudgecError(f"The sandbox did not start: it {death.why}.", "Reinstall judgec.") from None
                self._load_failures[death.cell] = f"{death.why} while loading"
                continue
            self._load_failures.update({position: f"did not load: {why}" for position, why in notes["errors"]})
            self._layers = (*_PORTABLE_LAYERS, *notes["layers"])
            return worker

    def _setup(self) -> dict[str, Any]:
        from judgec.runtime.policy import check

        programs: list[Any] = []
        modules: set[str] = set()
        for position, program in enumerate(self.programs):
            checked = check(program.source, program.name)
            if checked.violations:
                first = checked.violations[0]
                self._load_failures[position] = f"refused at line {first.line}: {first.message} {first.remedy}"
            if position in self._load_failures:
                programs.append(None)
                continue
            programs.append((checked.code, checked.rebinds_globals, None if self._raw else program.scale))
            modules |= checked.modules
        return {
            "programs": programs,
            "scopes": [program_scope(program.source) for program in self.programs],
            "modules": modules,
            "codecs": any(_NAMES_A_CODEC.search(program.source) for program in self.programs),
            "late": sorted(self._late_modules),
            "search_path": [str(entry) for entry in sys.path if entry],
            "raw": self._raw,
            "kit": min([program.kit for program in self.programs], default=KIT_VERSION),
            **self._limits._asdict(),
        }


def _known_late_modules(missed: list[Any]) -> set[str]:
    """What is loaded before the lock is never a worker's free choice."""
    from judgec.kit.lazy import Late

    return Late.NAMES.intersection(missed)


def _close_all(workers: list[WorkerProcess]) -> None:
    while workers:
        workers.pop().close()


def _let_go_after_fork() -> None:
    for sandbox in list(_SANDBOXES):
        sandbox.close()
        sandbox._reset()


_SANDBOXES: "weakref.WeakSet[Sandbox]" = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go_after_fork)
