"""Score levels: "Score 1: ... Score 5: ..."."""

import re
from collections.abc import Iterable

from judgec.compiler.parse.items import plain

_LEVEL = re.compile(
    r"(?:(?:score|level|rating|grade)(?: of)? )?(\d{1,3}(?:\.\d)?)(?: ?(?:-|–|to) ?(\d{1,3}(?:\.\d)?))?(?: (?:points?|pts|stars?))?"
    r"(?: \([^()]{1,30}\))?(?: ?[:=]| [-–—]) *(\S.*)",
    re.IGNORECASE,
)
_WORD_LEVEL = re.compile(
    r"(excellent|good|fair|poor|adequate|acceptable|satisfactory|unacceptable|weak|strong) ?[:–—-] ", re.I
)

# The lowest and highest score that a description covers, and the description.
Level = tuple[float, float, str]


def read_level(text: str) -> Level | None:
    match = _LEVEL.fullmatch(plain(text))
    return (float(match[1]), float(match[2] or match[1]), match[3]) if match else None


def is_word_level(text: str) -> bool:
    return _WORD_LEVEL.match(plain(text)) is not None


def describe_levels(levels: Iterable[Level]) -> str:
    return "\n".join(f"Score {low:g}{f'-{high:g}' * (high != low)}: {text}" for low, high, text in sorted(levels))


def scale_of(levels: list[Level]) -> tuple[float, float] | None:
    scores = [score for low, high, _ in levels for score in (low, high)]
    return (min(scores), max(scores)) if len(set(scores)) > 1 else None


def stated_scale(text: str) -> tuple[float, float] | None:
    """The scale in words such as "on a scale of 1 to 5" or "Coherence (1-5)"."""
    span = r"([01]) ?(?:-|–|to) ?(\d{1,3})"
    match = re.search(
        rf"(?i)\({span}\)|(?:scale (?:of|from)|(?:rate|score)\b[^.]{{0,60}} from) {span}\b|\b{span} scale", text
    )
    low, high = [float(number) for number in match.groups() if number] if match else (0, 0)
    return (low, high) if low < high else None
