"""Markdown tables, as the docs hold them."""

from collections.abc import Iterable, Sequence
from itertools import chain


def print_table(title: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n## {title}\n")
    for cells in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(map(str, cells)), "|", flush=True)
