"""A Linux system-call filter that leaves a process its memory, its timer, and little else.

It is written as raw BPF: libseccomp is not on every machine, and takes 70 times as long to set up.
"""

import ctypes
import errno
import os
import struct
import sys

# name: (x86-64, AArch64)
_ALWAYS_ALLOWED = {
    "brk": (12, 214),
    "clock_gettime": (228, 113),
    "exit": (60, 93),
    "exit_group": (231, 94),
    "futex": (202, 98),
    "madvise": (28, 233),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "mremap": (25, 216),
    "munmap": (11, 215),
    "restart_syscall": (219, 128),
    "rt_sigreturn": (15, 139),
    "setitimer": (38, 103),
}
_READ, _WRITE = (0, 63), (1, 64)
_AUDIT_ARCH = (0xC000003E, 0xC00000B7)
_MACHINES = ("x86_64", "aarch64")

_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NUMBER_AT, _ARCH_AT, _FIRST_ARGUMENT_AT = 0, 4, 16
_ALLOW, _FAIL, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2


class Rule:
    """Allows a call, by its two numbers. With `argument`, only if its low 32 bits under `mask` are in `values`."""

    def __init__(
        self,
        numbers: tuple[int, int | None],
        argument: int | None = None,
        values: tuple[int, ...] = (),
        *,
        mask: int = 0xFFFFFFFF,
        error: int = errno.EPERM,
    ) -> None:
        self.numbers = numbers
        self.steps = [(_RETURN, 0, 0, _ALLOW)]
        if argument is not None:
            tests = [(_JUMP_IF_EQUAL, len(values) - at, 0, value) for at, value in enumerate(values)]
            loading = [(_LOAD, 0, 0, _FIRST_ARGUMENT_AT + 8 * argument), (_AND, 0, 0, mask)]
            self.steps[:0] = [*loading, *tests, (_RETURN, 0, 0, _FAIL | error)]


def machine() -> int | None:
    """Which of a call's two numbers holds here. None where there is no filter."""
    if sys.platform != "linux" or os.uname().machine not in _MACHINES or struct.calcsize("P") != 8:
        return None
    return _MACHINES.index(os.uname().machine)


def install(rules: list[Rule] | None = None) -> bool:
    """Filter this process for good, by `rules` or else to its two pipes. False where that is not supported."""
    if (column := machine()) is None:
        return False
    own = rules or [Rule(_READ, 0, (0,)), Rule(_WRITE, 0, (1,))]
    steps = _program(column, [*map(Rule, _ALWAYS_ALLOWED.values()), *own])
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = ctypes.create_string_buffer(struct.pack("HP", len(steps), ctypes.addressof(code)))
    return forbid_new_privileges() and prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program))


def forbid_new_privileges() -> bool:
    return prctl(_PR_SET_NO_NEW_PRIVS, 1)


def prctl(option: int, first: int, second: int = 0) -> bool:
    return not ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0)))


def _program(column: int, rules: list[Rule]) -> list[tuple[int, int, int, int]]:
    """Steps of (operation, skip if true, skip if false, operand)."""
    steps = [
        (_LOAD, 0, 0, _ARCH_AT),
        (_JUMP_IF_EQUAL, 1, 0, _AUDIT_ARCH[column]),
        (_RETURN, 0, 0, _KILL),
        (_LOAD, 0, 0, _NUMBER_AT),
    ]
    for rule in rules:
        if (number := rule.numbers[column]) is not None:
            steps += [(_JUMP_IF_EQUAL, 0, len(rule.steps), number), *rule.steps]
    return [*steps, (_RETURN, 0, 0, _FAIL | errno.EPERM)]
