"""The three parts of the labelled rows, which share no group."""

from typing import NamedTuple

import numpy as np

from judgec.evaluation.labelled_set import LabelledSet
from judgec.spec.errors import JudgecError, warn
from judgec.spec.rows import row_key
from judgec.stats.basics import Ints
from judgec.stats.splitting import deal

TEACHING, SELECTING, TESTING = range(3)
_SHARES = (0.45, 0.3, 0.25)
_FEWEST_PER_PART = 5
_FEWEST_GROUPS = 10


class Parts(NamedTuple):
    """The writer sees teaching rows. Selecting rows decide what is kept. Testing rows give only the final figure."""

    labelled: LabelledSet
    # By row.
    part: Ints

    @classmethod
    def of(cls, labelled: LabelledSet, read_already: frozenset[str] = frozenset()) -> "Parts":
        """Groups whose keys are in `read_already` can only teach."""
        if len(set(labelled.keys)) >= _FEWEST_GROUPS:
            part = labelled.split(*_SHARES)
            part[[key in read_already for key in labelled.keys]] = TEACHING
            return cls(labelled, part).checked()
        parts = cls(labelled, deal(list(map(row_key, labelled.rows)), _SHARES)).checked()
        warn(
            f"The rows have under {_FEWEST_GROUPS} prompts, so they are split by row. "
            "The figures say little of new prompts."
        )
        return parts

    def checked(self) -> "Parts":
        if min(self.sizes) < _FEWEST_PER_PART:
            raise JudgecError(
                f"The {len(self.labelled)} rows split by prompt into parts of {', '.join(map(str, self.sizes))}, "
                f"which is too few to tell what helps: each part needs {_FEWEST_PER_PART}.",
                "Give more labelled rows with different prompts; a few hundred work well.",
            )
        return self

    @property
    def sizes(self) -> list[int]:
        return list(np.bincount(self.part, minlength=len(_SHARES)).tolist())

    def only(self, *parts: int) -> "Parts":
        return self.where(np.isin(self.part, parts))

    def where(self, chosen: np.ndarray) -> "Parts":
        return Parts(self.labelled.subset(chosen), self.part[chosen])
