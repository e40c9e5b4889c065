"""Score levels: "Score 1: ... Score 5: ..."."""

import re
from collections.abc import Iterable
from itertools import takewhile

from judgec.rubrics.items import plain
from judgec.rubrics.outline import Block

_LEVEL = re.compile(
    r"(?:(?:score|level|rating|grade)(?: of)? )?(\d{1,3}(?:\.\d)?)(?: ?(?:-|–|to) ?(\d{1,3}(?:\.\d)?))?(?:"
    r" (?:points?|pts|stars?))?"
    r"(?: \([^()]{1,30}\))?(?: ?[:=]| [-–—]) *(\S.*)",
    re.IGNORECASE,
)
GRADE = (
    r"\W{0,3}(excellent|outstanding|exemplary|great|(?:very )?(?:good|poor|bad)|terrible|fair|ok|okay|average|adequate"
    r"|(?:un)?acceptable|(?:un)?satisfactory|weak|strong|pass|partial(?: pass| credit)?|fail|borderline|marginal"
    r"|(?:fully |partially |partly |mostly |not )?(?:met|correct|supported)|unmet|incorrect|unsupported|yes|no|partly"
    r"|somewhat|full|none|high|medium|low|green|amber|red|proficient|developing|needs (?:work|improvement)"
    r"|(?:exceeds|meets|below) expectations|meets|approaches|misses|(?:full|no) (?:marks|credit))(?: \([^()]{1,20}\))?"
)
_WORD_LEVEL = re.compile(rf"{GRADE} ?[:=–—-] (?!\")", re.IGNORECASE)
_EXAMPLE_LABELS = ("good", "poor", "bad", "correct", "incorrect")

# The lowest and highest score that a description covers, and the description.
Level = tuple[float, float, str]


def read_level(text: str) -> Level | None:
    match = _LEVEL.fullmatch(plain(text))
    return (float(match[1]), float(match[2] or match[1]), match[3]) if match else None


def count_level_blocks(blocks: list[Block]) -> int:
    """How many of the first blocks are levels."""
    texts = list(takewhile(lambda text: read_level(text) or _WORD_LEVEL.match(text), (plain(b.text) for b in blocks)))
    scores = [level[0] for text in texts if (level := read_level(text))]
    is_a_checklist = 0 not in scores and any(re.match(r"\d+ (?:points?|pts)", text) for text in texts)
    are_examples = not scores and all(text.lower().startswith(_EXAMPLE_LABELS) for text in texts)
    distinct = len(set(scores)) == len(scores)
    return len(texts) if len(texts) > 1 and distinct and not is_a_checklist and not are_examples else 0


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
