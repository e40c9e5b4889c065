"""Sentences, words and numbers outside English, by sentencex and ICU. English text never loads this."""

import re
from functools import cache
from itertools import accumulate, pairwise

import sentencex
from icu4py.breakers import SentenceBreaker, WordBreaker
from icu4py.messageformat import MessageFormat

# Too long to be an abbreviation, so its stop ends a sentence even before a small letter.
_ENDS_PLAINLY = re.compile(r"[^\W\d]{7}[.!?] +$")
# ICU takes the end of a word for an abbreviation, as "ntro." in Spanish "centro.".
_ENDS_IN_A_WORD = re.compile(r"[^\W\d]{5}[.!?] +$")
_QUOTED_THEN_TOLD = re.compile("[」』](?:と|って)")
_ORDINAL = re.compile(r"\b(?:[AaIi]m|zu[mr]|vom|beim|[Dd](?:e[mnrs]|ie|as)) \d{1,3}\. $")
_SPACES = "\u00a0\u202f\u2009"


def split_line(line: str, language: str) -> list[str]:
    """A sentence ends where both segmenters end one: each knows abbreviations that the other does not."""
    by_icu = set(accumulate(map(len, SentenceBreaker(line, f"{language}@ss=standard"))))
    ends, end = [0], 0
    for sentence in filter(None, map(str.strip, sentencex.segment(language, line))):
        end = max(end, line.find(sentence, end) + len(sentence))
        while line[end : end + 1].isspace():
            end += 1
        ending = _ENDS_IN_A_WORD if line[end : end + 1].isupper() else _ENDS_PLAINLY
        is_agreed = end in by_icu or ending.search(line[max(0, end - 12) : end])
        runs_on = _QUOTED_THEN_TOLD.match(line, end - 1) or (language == "de" and _ORDINAL.search(line, end - 12, end))
        if is_agreed and end < len(line) and not runs_on:
            ends.append(end)
    return [line[start:end].strip() for start, end in pairwise([*ends, len(line)])]


def count_words(run: str) -> int:
    """Of a run of Chinese, Japanese or Thai, by ICU's dictionaries."""
    return sum(1 for _ in WordBreaker(run, "und"))


def in_english_notation(text: str, language: str) -> str:
    """German "1.299,50" as "1299.50", and "1,5 Millionen" or "3万" in full."""
    group, decimal = _separators(language)
    if decimal == ",":
        groups = f"[.{_SPACES}{' ' * group.isspace()}]"
        # "3.5" and "1,299.50" stay as they are: Mexico and Switzerland write so.
        written = rf"(?<![\d.,])(?:[1-9]\d{{0,2}}(?:{groups}\d{{3}})+(?:,\d+)?|\d+,\d+)(?![.,]?\d)"
        text = re.sub(written, lambda number: re.sub(groups, "", number[0]).replace(",", "."), text)
    text = re.sub(r"(?<=[０-９])[，．](?=[０-９])", lambda mark: "," if mark[0] == "，" else ".", text)
    sizes = _magnitudes(language)
    words = "|".join(sorted(map(re.escape, sizes), key=len, reverse=True))
    return re.sub(
        rf"(?<![\d.,])(\d{{1,9}}(?:\.\d{{1,6}})?)\s?({words or '(?!)'})(?![a-zà-ÿа-я])",
        lambda number: f"{round(float(number[1]) * sizes[number[2]], 3):.15g}",
        text,
    )


@cache
def _separators(language: str) -> tuple[str, str]:
    written = _written(1234567.5, language, "")
    return written[1], written[-2]


@cache
def _magnitudes(language: str) -> dict[str, float]:
    """Words such as "Millionen" and "万", each with its value, in every form that a count gives it."""
    sizes = {}
    for style in ("compact-long", "compact-short"):
        for size in (1e3, 1e4, 1e6, 1e8, 1e9, 1e12):
            for count in (1, 1.5, 2, 5):
                said = re.fullmatch(r"(?:1|1[.,]5|2|5)\s?(\D+)", _written(count * size, language, style))
                # A lone "k" or "M" is as often a unit.
                if said and not (said[1].isascii() and len(said[1]) < 3):
                    sizes[said[1]] = size
    return sizes


def _written(number: float, language: str, style: str) -> str:
    return MessageFormat(f"{{n,number,::latin {style}}}", language).format({"n": number})


# The first call asks the system for random bytes, which a locked worker may not.
split_line("Ja. Nein.", "de")
