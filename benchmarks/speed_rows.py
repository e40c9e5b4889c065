"""Rows for timing: as many as wanted, and no text twice, so that no cache can flatter a judge."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from judgec.data import read_rows


def write_pairs(data: Path, count: int, path: Path) -> None:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(json.dumps(row) + "\n" for row in _pairs(data, count))


def _pairs(data: Path, count: int) -> Iterator[dict[str, str]]:
    """JudgeLM's pairs over and over, each time with a fifth of the words drawn afresh from Chatbot Arena's."""
    originals = list(read_rows(data / "pairs" / "judgelm.jsonl"))
    pool = read_rows(data / "pairs" / "arena_pool.jsonl")
    words = [word for row in pool for word in row.responses[0].split() if word.isascii() and word.isalpha()]
    draw = random.Random(0)
    seen: set[int] = set()

    def varied(text: str) -> str:
        text = " ".join(draw.choice(words) if draw.random() < 0.2 else word for word in text.split(" "))
        while hash(text) in seen:
            text += f" {draw.choice(words)}"
        seen.add(hash(text))
        return text

    for number in range(count):
        row = originals[number % len(originals)]
        yield dict(zip(("prompt", "response_a", "response_b"), map(varied, (row.prompt, *row.responses)), strict=True))


def long_responses(data: Path, size: int) -> dict[str, str]:
    rows = read_rows(data / "pairs" / "arena_pool.jsonl")
    prose = "\n\n".join(text for row in rows for text in row.responses if text.isascii() and "```" not in text)
    return {
        "prose": prose[:size],
        "one line": " ".join(prose.split())[:size],
        "no spaces": "".join(prose.split())[:size],
    }
