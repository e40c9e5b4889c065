"""Reading verdicts from replies, in a way that the judged text cannot supply."""

import hashlib
import re
from collections.abc import Sequence

_DECORATION = re.compile(r"[*_`]")
_QUOTED_LINE = re.compile(r'^"([^"\n]*)"\.?$', re.MULTILINE)
_SCORE = re.compile(r"(-?\d+(?:\.\d+)?)(?:\s*(?:/|out of)\s*(\d+(?:\.\d+)?))?")
# A verdict may be followed by a remark, but not by a second verdict: "A (it is right)", not "A or B" or "3-4".
_REMARK = re.compile(r"\s*(?:\(|[-–—] +(?=\D{2})|[.,;] +(?=\D{4})(?!\w+ or )).*|[.!]$")


def keyword(word: str, judged: str) -> str:
    """The word that starts a verdict line: `word`, with a digest added if the judged text has such a line itself.

    A model that quotes or echoes the text can then never be taken to have given the verdict found there.
    """
    if not re.search(rf"{word}[^:：\n]{{0,40}}[:：]|is the {word}", _DECORATION.sub("", judged), re.IGNORECASE):
        return word
    return f"{word}-{hashlib.sha256(judged.encode('utf-8', 'replace')).hexdigest()[:6]}"


def last_value(reply: str, label: str) -> str | None:
    """What follows the last `label:` that starts a line, or else the reply's closing sentence."""
    text = _QUOTED_LINE.sub(r"\1", _DECORATION.sub("", reply))
    field = rf"(?:(?:final|the|main) )?{re.escape(label)}[ \t]*[:：]\s*(.*)"
    closing = rf"[.!?][ \t]+{field}\s*\Z"
    spelled_out = rf"^(Response \w) is the {re.escape(label)}[.!]?\s*\Z"
    found = re.findall(rf"^[ \t#>•-]*{field}|{closing}|{spelled_out}", text, re.IGNORECASE | re.MULTILINE)
    return "".join(found[-1]).strip() if found else None


def read_choice(reply: str, label: str, choices: Sequence[str]) -> str | None:
    """One of `choices`, as it is spelled there."""
    value = _bare(last_value(reply, label)).removeprefix("response ")
    return next((choice for choice in choices if choice.lower() == value), None)


def read_score(reply: str, label: str, low: float, high: float) -> float | None:
    """A score on the scale, mapped to 0..1."""
    match = _SCORE.fullmatch(_bare(last_value(reply, label)))
    if not match or (match[2] and float(match[2]) != high) or not low <= float(match[1]) <= high:
        return None
    return (float(match[1]) - low) / (high - low)


def without_verdict(reply: str, word: str) -> str:
    """The reasoning alone."""
    verdict = re.compile(
        rf"(?i)(?:^[ \t#>•-]*|(?<=[.!?])[ \t]+)[*_`]*(?:final )?{re.escape(word)}(?: \d+)?[*_`]*[:：].*"
    )
    return "\n".join(verdict.sub("", line) for line in reply.splitlines()).strip()


def _bare(value: str | None) -> str:
    return _REMARK.sub("", (value or "")[:300]).strip("[]\"'“” ").lower()
