"""Failures that users can mend. The command line prints them without a traceback."""

import warnings

from judgec.spec.wording import worded


class JudgecError(Exception):
    """Wrong usage or bad input. The message names the file and row; `remedy` says what to do."""

    exit_code = 2

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message, remedy)
        self.message = message
        self.remedy = remedy

    def __str__(self) -> str:
        return worded(f"{self.message} {self.remedy}".strip())


class WaitingForReplies(JudgecError):
    """A `files:` model has written requests that nobody has answered yet."""

    exit_code = 3


class JudgecWarning(UserWarning):
    """Something that does not stop the work but changes how far its result can be trusted."""


def warn(message: str) -> None:
    """Warn on behalf of the caller's caller."""
    warnings.warn(worded(message), JudgecWarning, stacklevel=3)
