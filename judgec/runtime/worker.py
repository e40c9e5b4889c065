"""The sandboxed process: loads what programs need, locks itself, then scores batches until its input closes."""

import gc
import json
import marshal
import math
import mmap
import os
import sys
import time
import warnings
from array import array
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from judgec.kit import Case, version
from judgec.kit.asking import Desk
from judgec.kit.lazy import Late
from judgec.kit.verdicts import Inapplicable
from judgec.runtime import lockdown, namespaces, protocol, turns
from judgec.runtime.codec import Decoder
from judgec.runtime.isolation import Judge, load_program

_NO_SCORE = math.nan
_TAIL = 0.02
_GROUP_CASES, _GROUP_CHARS = 16, 40_000


class Worker:
    def __init__(self, setup: dict[str, Any], progress: memoryview) -> None:
        self.progress = progress
        version.use(setup["kit"])
        self.cpu_seconds: float = setup["cpu_seconds"]
        self.lowest, self.highest = (-sys.float_info.max, sys.float_info.max) if setup["raw"] else (0.0, 1.0)
        self.caught: list[tuple[bool, str]] = []
        modules = namespaces.load_modules(setup["modules"], setup["search_path"])
        if setup["codecs"]:
            namespaces.load_codecs()
        sys.path += setup["search_path"] if setup["late"] else []
        for name in setup["late"]:
            Late(name).load()
        Late.is_locked = True
        timer = lockdown.cpu_timer()
        self.arm = timer or float
        self.layers = [lockdown.CPU_TIMER] * bool(timer) + lockdown.lock(setup["memory_bytes"])
        self.builtins = namespaces.make_builtins(modules, self.note_caught)
        self.offered = {id(value) for module in modules.values() for value in vars(module).values()}
        self.programs: list[Judge] = []
        self.scopes: list[str] = setup["scopes"]
        self.over_turns: list[Judge] = []
        self.decoder = Decoder()

    def note_caught(self, is_blanket: bool) -> None:
        error = sys.exception()
        is_out_of_memory = isinstance(error, MemoryError)
        if error and (is_out_of_memory or (is_blanket and not self.caught)):
            self.caught[:] = [(is_out_of_memory, describe(error))]

    def load(self, programs: list[Any]) -> list[tuple[int, str]]:
        """Run each program's top level, and return the failures. A program that is None is already known to fail."""
        failures = []
        for cell, program in enumerate(programs):
            self.progress[0] = cell
            self.arm(self.cpu_seconds)
            judge: Judge = _abstain
            try:
                if program:
                    code, rebinds_globals, scale = program
                    judge = load_program(code, rebinds_globals, self.builtins, self.offered)
                    judge = partial(_rescaled, judge, *scale) if scale else judge
            except BaseException as error:
                failures.append((cell, describe(error)))
            self.programs.append(judge)
            self.over_turns.append(partial(turns.judged, judge, self.scopes[cell]))
        self.caught.clear()
        return failures

    def score(
        self, cases: list[Any], skipped: set[int], explain: bool, timed: bool, share_allowance: bool
    ) -> tuple[bytes, dict[str, Any]]:
        """Every program on every case. Cells are numbered case by case, then program by program."""
        scores = array("d", [_NO_SCORE]) * (len(cases) * len(self.programs))
        notes: dict[str, list[tuple[int, Any]]] = {kind: [] for kind in (*protocol.NOTES, protocol.ASKED)}
        progress, arm, caught, lowest, highest = self.progress, self.arm, self.caught, self.lowest, self.highest
        started, missed, width = 0.0, Desk.missed, len(self.programs)
        for group in _groups(cases) if share_allowance and len(cases) > 1 else ([at] for at in range(len(cases))):
            arm(seconds := min([cases[at][1] for at in group]))
            decoded = [(at * width, self.decoder.decode(cases[at][0])) for at in group]
            is_trace = bool(cases[group[0]][0]["trace"])
            asked_bytes: dict[int, int] = {}
            judges = self.over_turns if is_trace else self.programs
            for (position, judge), (first_cell, case) in product(enumerate(judges), decoded):
                cell = first_cell + position
                if skipped and cell in skipped:
                    continue
                progress[0] = cell
                if not share_allowance:
                    arm(seconds)
                if timed:
                    started = time.thread_time()
                try:
                    value = judge(case)
                    if type(value) is tuple and len(value) == 2:
                        value, reason = value
                        if reason and (explain or value is None or is_trace):
                            notes["reasons"].append((cell, str(reason)[: protocol.MAX_NOTE_CHARS]))
                    elif type(value) is Inapplicable:
                        notes["inapplicable"].append((cell, str(value[1])[: protocol.MAX_NOTE_CHARS]))
                        value = None
                    if type(value) is float and value >= lowest and value <= highest:
                        scores[cell] = value
                    elif value is not None:
                        if not isinstance(value, (float, int)) or not lowest <= value <= highest:
                            raise OutOfRange(value)
                        scores[cell] = value
                except BaseException as error:
                    notes["errors"].append((cell, describe(error)))
                    caught.clear()
                    if isinstance(error, MemoryError):
                        error.__traceback__ = None
                        gc.collect()
                if timed:
                    notes["seconds"].append((cell, time.thread_time() - started))
                if caught:
                    is_out_of_memory, description = caught.pop()
                    notes["errors" if is_out_of_memory else "caught"].append((cell, description))
                if missed:
                    questions = list(missed)
                    asked_bytes[first_cell] = size = asked_bytes.get(first_cell, 0) + len(json.dumps(questions))
                    notes[protocol.ASKED].append((cell, questions if size <= protocol.MAX_ASKED_BYTES else []))
                    missed.clear()
            if Late.missed:
                return b"", {protocol.NEEDS_MODULES: sorted(Late.missed)}
        return scores.tobytes(), {kind: said for kind, said in notes.items() if said}

    def rest(self) -> None:
        self.arm(0)
        self.progress[0] = protocol.NO_CELL


def _groups(cases: list[Any]) -> Iterator[list[int]]:
    """Positions of short cases, which each program takes in a row while it is in the processor's caches. They share one
    allowance. A conversation, or a case that comes with answers, is alone."""
    group: list[int] = []
    room = 0
    for at, (encoded, _) in enumerate(cases):
        is_alone = encoded["trace"] or "answers" in encoded
        chars = _GROUP_CHARS if is_alone else sum(map(len, encoded.values()))
        if group and (chars >= room or len(group) == _GROUP_CASES):
            yield group
            group = []
        room = (room if group else _GROUP_CHARS) - chars
        group.append(at)
    yield group


class OutOfRange(Exception):
    """A program returned something other than a score."""


def _abstain(_case: Case) -> None:
    return None


def _rescaled(judge: Judge, low: float, high: float, case: Case) -> Any:
    """Straight between `low` and `high`, with thin tails beyond so that no two raw scores swap or merge."""
    value = judge(case)
    if not isinstance(value, float | int) or not math.isfinite(value):
        return value
    position = (value - low) / (high - low)
    if position < 0:
        return _TAIL / (1 - position)
    return 1 - _TAIL / position if position > 1 else _TAIL + (1 - 2 * _TAIL) * position


def describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "went over the memory limit"
    line = None
    frame = error.__traceback__
    while frame:
        if frame.tb_frame.f_globals.get("__name__") == "judge" or "__name__" not in frame.tb_frame.f_globals:
            line = frame.tb_lineno
        frame = frame.tb_next
    try:
        if isinstance(error, OutOfRange):
            return f"returned {error.args[0]!r:.60}, which is not a score from 0 to 1 or None"
        detail = str(error)[: protocol.MAX_NOTE_CHARS]
    except (ValueError, RecursionError, MemoryError):
        detail = "(too large to show)"
    return f"{type(error).__name__}{f' at line {line}' if line else ''}: {detail}"


def main() -> None:
    warnings.simplefilter("ignore")
    # What is loaded stays for good, and cases make few cycles, so collecting often would be wasted.
    gc.set_threshold(500_000)
    requests, replies = os.fdopen(0, "rb", buffering=0), os.fdopen(1, "wb", buffering=0)
    progress = memoryview(mmap.mmap(2, protocol.PROGRESS.size)).cast("q")
    sys.stdout = None
    try:
        setup = marshal.loads(protocol.receive(requests, sys.maxsize))
        worker = Worker(setup, progress)
        failures = worker.load(setup["programs"])
        worker.rest()
        gc.freeze()
        protocol.send(replies, b"", json.dumps({"layers": worker.layers, "errors": failures}).encode())
        while True:
            scores, notes = worker.score(*marshal.loads(protocol.receive(requests, sys.maxsize)))
            worker.rest()
            protocol.send(replies, scores, json.dumps(notes).encode() if notes else b"{}")
    except (EOFError, BrokenPipeError):
        os._exit(0)
