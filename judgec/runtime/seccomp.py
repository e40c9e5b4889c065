"""A Linux system-call filter that leaves a process its memory, its timer and its two pipes.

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

_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER_AT, _ARCH_AT, _FIRST_ARGUMENT_AT = 0, 4, 16
_ALLOW, _DENY, _KILL = 0x7FFF0000, 0x00050000 | errno.EPERM, 0x80000000
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2


def install() -> bool:
    """Filter this process for good. False where the kernel or processor does not support it."""
    if sys.platform != "linux" or os.uname().machine not in _MACHINES or struct.calcsize("P") != 8:
        return False
    steps = _program(_MACHINES.index(os.uname().machine))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    prctl = ctypes.CDLL(None).prctl
    zero = ctypes.c_ulong(0)
    if prctl(_PR_SET_NO_NEW_PRIVS, ctypes.c_ulong(1), zero, zero, zero):
        return False
    return not prctl(_PR_SET_SECCOMP, ctypes.c_ulong(_SECCOMP_MODE_FILTER), program, zero, zero)


def _program(machine: int) -> list[tuple[int, int, int, int]]:
    """Steps of (operation, skip if true, skip if false, operand)."""
    allow, deny = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _DENY)
    steps = [
        (_LOAD, 0, 0, _ARCH_AT),
        (_JUMP_IF_EQUAL, 1, 0, _AUDIT_ARCH[machine]),
        (_RETURN, 0, 0, _KILL),
        (_LOAD, 0, 0, _NUMBER_AT),
    ]
    for numbers in _ALWAYS_ALLOWED.values():
        steps += [(_JUMP_IF_EQUAL, 0, 1, numbers[machine]), allow]
    for numbers, descriptor in ((_READ, 0), (_WRITE, 1)):
        steps += [(_JUMP_IF_EQUAL, 0, 4, numbers[machine]), (_LOAD, 0, 0, _FIRST_ARGUMENT_AT)]
        steps += [(_JUMP_IF_EQUAL, 0, 1, descriptor), allow, deny]
    return [*steps, deny]
