"""What a program gives back, and its two ways to give no score."""

from typing import TypeAlias

Verdict: TypeAlias = float | tuple[float | None, str] | None


class Inapplicable(tuple[None, str]):
    """Only its type sets it apart from "cannot tell", so code that unpacks a verdict reads both as no score."""

    __slots__ = ()


def cannot_tell(reason: str) -> Verdict:
    """Return this without grounds for a score: an input is missing, or the text is in a language that you cannot
    read. It never counts as a pass, and goes to a model if there is one. A bare `None` means the same."""
    return None, reason


def not_applicable(reason: str) -> Verdict:
    """Return this when the response holds nothing for the criterion to check, such as no number. It counts against
    nothing, so never use it for a missing input."""
    return Inapplicable((None, reason))
