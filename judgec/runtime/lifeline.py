"""Making a child die with its parent, however the parent ends and whatever the child is doing."""

import os
import signal
import sys


class Lifeline:
    """A pipe that carries nothing. When the parent's end closes, Linux kills the process at the other.

    The parent-death signal would not do: it follows the thread that started the child, and pools end their threads.
    """

    def __init__(self) -> None:
        self._ends = list(os.pipe()) if sys.platform == "linux" else []
        self.to_inherit = self._ends[:1]

    def tie(self, pid: int) -> None:
        """Call once the child has inherited its end."""
        if sys.platform == "linux":
            import fcntl

            far_end = self._ends.pop(0)
            fcntl.fcntl(far_end, fcntl.F_SETOWN, pid)
            fcntl.fcntl(far_end, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(far_end, fcntl.F_SETFL, os.O_ASYNC)
            os.close(far_end)

    def close(self) -> None:
        while self._ends:
            os.close(self._ends.pop())
