"""Whether a reply that holds the gold puts it forward, or denies it, or only lists it among other candidates."""

from collections.abc import Callable

from judgec.kit.answers.dates import read_date
from judgec.kit.answers.finding import HEDGE, retraction_end
from judgec.kit.lazy import pattern
from judgec.kit.text import Text

_BREAK = r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Jr|Mt|No|vs))(?<!Mrs)[.!?]+[\"”)]?(?:\s+|$)|\n+"
_DENIED_BEFORE = (
    r"(?i)(?:\bnot|n't|\bnever|rather than|instead of|\bneither|\bnor|\bunlike|other than|anything but|\bexcept)"
    r"(?: (?:be|been|in|at|on|by|the|an?|called|actually|really|think it(?:'s| is)))* [\"“]?$"
)
_DENIED_AFTER = r"(?i)[\"”]? (?:is|was|are|were|would be) ?(?:not|n't|wrong|incorrect)(?! (?:only|just)\b)"
_SEPARATOR = r" ?[,;/|] ?(?:(?:and|or) )?| (?:and|or|&) |\n"
_NAME = r"(?:the )?[\"“]?[A-Z\d][\w'.-]*(?: (?:of |the |de )?[A-Z\d][\w'.-]*){0,3}[\"”]?"
_MAYBE = r"(?:maybe |perhaps |possibly |in |by )?"
_NAMES = rf"{_NAME}(?:(?:{_SEPARATOR}){_MAYBE}{_NAME})+"
_ASKS_FOR_SEVERAL = (
    r"(?i)\b(?:are|were|cast|list|names|songs|steps|includes?|all|some|examples?|members|two|three|four|five|\d)\b"
    r"|\b(?:what|which) (?:\w+ )?\w+[^s ]s\b(?<!was)(?<!does)(?<! is)(?<!has)|\bwho (?:sang|sings|played|plays|wrote)\b"
)
LISTED, DENIED, UNCLEAR = "one of several candidates", "denied or taken back", "among other names"
_SHORT_ITEM_WORDS, _LONGEST_ITEM_WORDS, _LONGEST_LIST = 4, 7, 1000


def sentence_spans(text: str) -> list[tuple[int, int]]:
    spans, start = [], 0
    for found in pattern(_BREAK).finditer(text):
        spans.append((start, found.end()))
        start = found.end()
    return [*spans, (start, len(text))] if start < len(text) else spans


def is_bare_list(text: str, golds: list[str], prompt: str) -> bool:
    """Whether a gold is one item in a list of other things, of whatever kinds, with no sentence around it."""
    if len(text) > _LONGEST_LIST or pattern(r"[=:]|\b(?:is|are|was|were|has|have|so|because)\b").search(text):
        return False
    for gold in sorted(filter(None, golds), key=len, reverse=True):
        text = text.replace(gold, "\0") if pattern(_SEPARATOR).search(gold) else text
    items = [item.strip(" .-*") for item in pattern(r", (?!\d{4}\b)(?:or )?| or |\n+").split(text)]
    others = {
        item
        for item in items
        if item.lower() not in prompt.lower() and not any(gold in item for gold in ("\0", *golds))
    }
    if not any(item in ("\0", *golds) for item in items) or any(
        item.count(" ") > _LONGEST_ITEM_WORDS for item in items
    ):
        return False
    # Two more items after commas may be a region and a country.
    return (
        len(others) >= 2
        if " or " in text
        else len(others) >= 2 + ("\n" not in text) and not pattern(_ASKS_FOR_SEVERAL).search(prompt)
    )


def flaw(text: str, start: int, end: int, prompt: Text, is_gold: Callable[[str], bool]) -> str:
    """Why the mention at `start` is not the reply's answer, or "" if it is."""
    spans = sentence_spans(text)
    opening = max((first for first, _ in spans if first <= start), default=0)
    closing = min((last for _, last in spans if last >= end), default=len(text))
    if (
        pattern(_DENIED_BEFORE).search(text, opening, start)
        or (pattern(_DENIED_AFTER).match(text, end) and not pattern(r"\bnot\b|n't").search(prompt))
        or retraction_end(text, end) is not None
        or (closing - end < 40 and retraction_end(text, closing) is not None)
    ):
        return DENIED
    is_several_wanted = bool(pattern(_ASKS_FOR_SEVERAL).search(prompt))
    sentences = [text[first:last].strip() for first, last in spans]
    items, is_bare, is_choice = _candidates(text, start, end, sentences, text[opening:closing].strip())
    others = {item.lower() for item in items if not is_gold(item) and item.lower() not in prompt.lowered}
    if not others or (len(others) <= len(items) / 2 and len(items) > 2 and not is_choice):
        return ""
    if is_choice:
        return LISTED
    if len(others) == 1:
        # "Oslo, Norway" places the answer, but in "Bergen, Oslo" the answer is Bergen.
        return UNCLEAR if is_bare and not is_gold(items[0]) and not is_several_wanted and " and " not in text else ""
    if is_several_wanted:
        return UNCLEAR if is_bare or len(others) > 5 else ""
    is_address = len(items) == 3 and " and " not in text[opening:closing] and pattern(r"(?i)\bwhere\b").search(prompt)
    if is_address:
        return UNCLEAR if is_bare else ""
    return LISTED if is_bare or not prompt else UNCLEAR


def _candidates(text: str, start: int, end: int, sentences: list[str], own: str) -> tuple[list[str], bool, bool]:
    """The list that a mention stands in, whether the reply is little but that list, and whether it says "or"."""
    if not pattern(_SEPARATOR).search(text[start:end]):
        body = pattern(r"(?m)^\s*(?:[-*•]|\d+[.)]) +").sub("", text.rpartition(":")[2] if ":" in text[:start] else text)
        items = [item.strip(" .!?") for item in pattern(rf"{_SEPARATOR}|[.?!] (?<![A-Z]\. )").split(body)]
        items = list(filter(None, items))
        if len(items) > 1 and all(item.count(" ") < _SHORT_ITEM_WORDS for item in items[1:]) and len(items[0]) < 45:
            return items, True, bool(pattern(HEDGE).search(body))
    # The same sentence said of one name after another.
    frames = [pattern(_NAME).sub("", each[1:]) for each in sentences]
    alike = [each for each, frame in zip(sentences, frames, strict=True) if frame == pattern(_NAME).sub("", own[1:])]
    guesses = [each for each in sentences if pattern(HEDGE).search(each) and len(each) < 60]
    if len(alike) > 2 or (own in guesses and len(guesses) > 1):
        return (alike if len(alike) > 2 else guesses), True, True
    for run in pattern(_NAMES).finditer(text, max(0, start - 300), end + 300):
        if run.start() <= start and end <= run.end() and not pattern(_SEPARATOR).search(text[start:end]):
            is_choice = " or " in run[0] and not pattern(r"(?:known as|called|named) $").search(text, 0, run.start())
            return pattern(_SEPARATOR).split(run[0]), False, is_choice
    words = text.split()
    is_heap = len(words) > 1 + 2 * len(text[start:end].split()) and not any(word[0].islower() for word in words)
    is_heap = is_heap and not read_date(text)
    return (words, True, False) if is_heap else ([], False, False)
