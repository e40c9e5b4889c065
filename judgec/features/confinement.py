"""Confining a process that runs arbitrary Python: Landlock for files, seccomp for everything else, and limits."""

import ctypes
import errno
import math
import os
import struct
import sys
from contextlib import suppress

from judgec.runtime import lockdown, seccomp
from judgec.runtime.seccomp import Rule

# The harness says this once it is confined. What it says before is about the tests, and not from the response.
READY = b"\0ready\0"
FILE_BYTES = 16 << 20

_MOST_OPEN_FILES = 64
_SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"),
)

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE, _MAKE_DIR_OR_FILE, _REFER = 0x2, 0x4, 0x8, 0x30, 0x180, 0x2000
_EVERY_FIRST_RIGHT = 0x1FFF
_PR_SET_PDEATHSIG, _SIGKILL = 1, 9

# name:x86-64:AArch64. Nothing here makes a process, a network socket or a link, or changes an owner, a mode or a time.
_HARMLESS = """access:21: alarm:37: chdir:80:49 clock_getres:229:114 clock_nanosleep:230:115 close:3:57 dup:32:23
    dup2:33: dup3:292:24 epoll_create1:291:20 epoll_ctl:233:21 epoll_pwait:281:22 epoll_wait:232: faccessat:269:48
    faccessat2:439:439 fchdir:81:50 fdatasync:75:83 fstat:5:80 fsync:74:82 ftruncate:77:46 getcwd:79:17
    getdents64:217:61 getegid:108:177 geteuid:107:175 getgid:104:176 getitimer:36:102 getpid:39:172 getppid:110:173
    getrandom:318:278 getrusage:98:165 getsockname:51:204 gettid:186:178 gettimeofday:96:169 getuid:102:174 lseek:8:62
    lstat:6: mkdir:83: mkdirat:258:34 nanosleep:35:101 newfstatat:262:79 pipe:22: pipe2:293:59 poll:7: ppoll:271:73
    pread64:17:67 pselect6:270:72 pwrite64:18:68 read:0:63 readlink:89: readlinkat:267:78 readv:19:65 recvfrom:45:207
    rename:82: renameat:264:38 renameat2:316:276 rmdir:84: rseq:334:293 rt_sigaction:13:134 rt_sigprocmask:14:135
    sched_getaffinity:204:123 sched_yield:24:124 select:23: sendfile:40:71 sendto:44:206 set_robust_list:273:99
    sigaltstack:131:132 stat:4: statx:332:291 sysinfo:99:179 times:100:153 umask:95:166 uname:63:160 unlink:87:
    unlinkat:263:35 write:1:64 writev:20:66"""
_CAPSET = (126, 91)
_CLONE_THREAD = 0x10000


def missing_means() -> str:
    """What this machine lacks, or "". It changes nothing in the calling process."""
    if seccomp.machine() is None:
        return "Linux on x86-64 or AArch64"
    return "" if _landlock_version() > 0 else "Landlock"


def confine(readable: list[str], memory_bytes: int, cpu_seconds: float) -> None:
    """For good. Only the working folder can be written. Raises OSError if any layer does not take."""
    limits = {
        "RLIMIT_AS": memory_bytes,
        "RLIMIT_FSIZE": FILE_BYTES,
        "RLIMIT_NOFILE": _MOST_OPEN_FILES,
        "RLIMIT_CORE": 0,
        # The parent keeps the time. This is for when it cannot.
        "RLIMIT_CPU": math.ceil(4 * cpu_seconds) + 1,
    }
    if not all(lockdown.set_limit(name, value) for name, value in limits.items()):
        raise OSError("a resource limit was refused")
    # The thread that starts this process waits for it, so the signal comes only when the parent dies.
    if not (seccomp.prctl(_PR_SET_PDEATHSIG, _SIGKILL) and seccomp.forbid_new_privileges()):
        raise OSError("prctl was refused")
    _restrict_files([*readable, *_SYSTEM_PATHS])
    # Root could otherwise raise its own limits.
    header = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
    _call(_CAPSET[seccomp.machine() or 0], header, bytes(24))
    if not seccomp.install(_rules()):
        raise OSError("seccomp was refused")


def _rules() -> list[Rule]:
    numbers = (entry.split(":")[1:] for entry in _HARMLESS.split())
    return [
        *(Rule((int(x86), int(arm) if arm else None)) for x86, arm in numbers),
        # openat, unless it would empty a file that it opens only to read: early Landlock allows that.
        Rule((257, 56), 2, (0, 1, 2, 0x201, 0x202), mask=0x203),
        # fcntl to copy, flag and lock, and ioctl for terminal and blocking flags. Other commands can send signals.
        Rule((72, 25), 1, (*range(8), 1030)),
        Rule((16, 29), 1, (0x5401, 0x5421, 0x5450, 0x5451)),
        # socketpair, for asyncio. Only streams: a datagram could be addressed to another socket.
        Rule((53, 199), 1, (1,), mask=0xF),
        # clone, for threads. The flags of clone3 cannot be read here, and libc falls back if it seems not to exist.
        Rule((56, 220), 0, (_CLONE_THREAD,), mask=_CLONE_THREAD),
        Rule((435, 435), 0, (), error=errno.ENOSYS),
        # prlimit64 and tgkill, on itself.
        Rule((302, 261), 0, (0,)),
        Rule((234, 131), 0, (os.getpid(),)),
    ]


def _restrict_files(readable: list[str]) -> None:
    refer = _REFER * (_landlock_version() > 1)
    ruleset = _call(_CREATE_RULESET, struct.pack("Q", _EVERY_FIRST_RIGHT | refer), 8, 0)
    rights = dict.fromkeys(readable, _READ_FILE | _READ_DIR) | {os.devnull: _READ_FILE | _WRITE_FILE}
    rights["."] = _READ_FILE | _READ_DIR | _WRITE_FILE | _REMOVE | _MAKE_DIR_OR_FILE | refer
    for path, allowed in rights.items():
        with suppress(FileNotFoundError, PermissionError):
            descriptor = os.open(path, getattr(os, "O_PATH", 0))
            own = allowed if os.path.isdir(path) else allowed & ~_READ_DIR  # noqa: PTH112
            _call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", own, descriptor), 0)
            os.close(descriptor)
    _call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _landlock_version() -> int:
    try:
        return _call(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def _call(number: int, *arguments: object) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in (number, *arguments)]
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"system call {number}: {os.strerror(ctypes.get_errno())}")
    return result
