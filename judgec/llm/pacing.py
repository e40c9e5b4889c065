"""When to try again: one pause for all the calls to a server that is limiting their rate."""

import random
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from judgec.spec.errors import warn

# Most limits are by the minute, so together these outlast one.
_PAUSES = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
_LONGEST_WAIT = 120.0
_WORTH_A_WARNING = 8.0


def asked_wait(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks a client to wait, if it says."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if (seconds := float(headers.get(name, "")) / per_second) > 0:
                return seconds
    with suppress(ValueError, OverflowError):
        if (seconds := parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()) > 0:
            return seconds
    return None


def back_off(retries_made: int, asked: float | None) -> bool:
    """Wait before one call's retry. False if the server wants a longer wait than a job should sit through."""
    if asked and asked > _LONGEST_WAIT:
        return False
    time.sleep(asked or 0.5 * 2 ** min(retries_made, 4) * random.uniform(0.75, 1))
    return True


class SharedPause:
    def __init__(self, retries: int) -> None:
        self._retries = retries
        self._until = 0.0
        self._in_a_row = 0
        self._lock = threading.Lock()

    def sit_out(self) -> float:
        """Wait until calls may be sent, and give the time."""
        while (left := self._until - (now := time.monotonic())) > 0:
            time.sleep(left)
        return now

    def answered(self) -> None:
        self._in_a_row = 0

    def limited(self, sent_at: float, asked: float | None) -> bool:
        """Pause every call, because one was turned away. False once pausing has not helped."""
        with self._lock:
            if sent_at < self._until:
                # It was in flight when the last pause began, so it is no news.
                return True
            pauses = self._retries if asked or not self._retries else max(self._retries, len(_PAUSES))
            seconds = asked or _PAUSES[min(self._in_a_row, len(_PAUSES) - 1)]
            if self._in_a_row >= pauses or seconds > _LONGEST_WAIT:
                return False
            self._in_a_row += 1
            self._until = time.monotonic() + seconds
        if seconds >= _WORTH_A_WARNING:
            warn("The server is limiting the rate of calls, so they are paused. A lower --concurrency may help.")
        return True
