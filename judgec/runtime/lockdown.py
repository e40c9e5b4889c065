"""The operating system's layers of the sandbox. Each system gets every one it has."""

import signal
import sys
from collections.abc import Callable
from functools import partial

CPU_TIMER, MEMORY_LIMIT, NO_NEW_FILES, KERNEL_FILTER = "cpu timer", "memory limit", "no new files", "kernel filter"
SYSTEM_LAYERS = (CPU_TIMER, MEMORY_LIMIT, NO_NEW_FILES, KERNEL_FILTER)


def cpu_timer() -> Callable[[float], object] | None:
    """A function that kills this process after so many more CPU seconds (0 disarms), if the system has one.

    A Python signal handler cannot stop a long call into C, and a program could catch what it raises.
    """
    if sys.platform == "win32":
        return None
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])
    return partial(signal.setitimer, signal.ITIMER_PROF)


def limit_memory(max_bytes: int) -> bool:
    # macOS accepts this limit at times but does not enforce it.
    return sys.platform != "darwin" and set_limit("RLIMIT_AS", max_bytes)


def forbid_new_files() -> bool:
    """No new descriptor, which means no file and no socket, and no core dump."""
    set_limit("RLIMIT_CORE", 0)
    set_limit("RLIMIT_NPROC", 0)
    return set_limit("RLIMIT_NOFILE", 0)


def lock(memory_bytes: int) -> list[str]:
    """Apply the layers that last, and name those that took."""
    try:
        from judgec.runtime.seccomp import install
    except ImportError:  # a Python built without ctypes
        install = bool  # type: ignore[assignment]
    # In this order: the filter forbids setting limits.
    took = {MEMORY_LIMIT: limit_memory(memory_bytes), NO_NEW_FILES: forbid_new_files(), KERNEL_FILTER: install()}
    return [layer for layer, is_on in took.items() if is_on]


def set_limit(name: str, value: int) -> bool:
    if sys.platform == "win32":
        return False
    import resource

    try:
        _, hard = resource.getrlimit(getattr(resource, name))
        value = value if hard == resource.RLIM_INFINITY else min(value, hard)
        resource.setrlimit(getattr(resource, name), (value, value))
    except (OSError, ValueError):
        return False
    return True
