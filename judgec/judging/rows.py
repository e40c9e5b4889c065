"""Accepting rows in whatever form a caller has them."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any

from judgec.spec.rows import Row


def as_rows(source: Any) -> Iterable[Row]:
    """`Row`s pass through; anything else goes to the reader."""
    from judgec.data import RowSource, read_rows

    if isinstance(source, RowSource):
        return source
    if isinstance(source, str | os.PathLike | dict) or hasattr(source, "columns") or hasattr(source, "column_names"):
        return read_rows(source)
    items = iter(source)
    for first in items:
        whole = chain([first], items)
        return whole if isinstance(first, Row) else read_rows(whole)
    return ()
