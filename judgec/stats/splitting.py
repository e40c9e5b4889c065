"""Splitting rows so that no group lies on two sides."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from judgec.stats.basics import Floats, Ints


def deal(keys: Sequence[str], shares: Sequence[float], strata: Floats | None = None) -> Ints:
    """The part of each row. Rows with one key stay together, and the order of the rows plays no role.

    With `strata`, such as the labels, each part gets its share of the low groups and of the high ones.
    """
    members: dict[str, list[int]] = defaultdict(list)
    for at, key in enumerate(keys):
        members[key].append(at)

    def place(key: str) -> tuple[float, bytes]:
        level = 0.0 if strata is None else round(float(strata[members[key]].mean()), 6)
        return level, hashlib.sha256(key.encode()).digest()

    parts, sizes = np.zeros(len(keys), dtype=np.intp), [0] * len(shares)
    for key in sorted(members, key=place):
        size = len(members[key])
        part = min(range(len(shares)), key=lambda at: (sizes[at] + size / 2) / (shares[at] or 1e-12))
        parts[members[key]] = part
        sizes[part] += size
    return parts
