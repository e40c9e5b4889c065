"""Resistance to gaming: the tricks that constrain a fit, and a measure of the result by other tricks."""

import random
import time
from collections.abc import Sequence

import numpy as np

from judgec.auditing.behaviour import score_matrix
from judgec.auditing.clock import TimedSandbox
from judgec.auditing.gaming import SEVERAL, audit_gaming, excused_programs, rivals_in, rubric_of
from judgec.auditing.probes import cases_of, sample_rows
from judgec.auditing.tricks import families, played
from judgec.evaluation.card import Resistance
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import Outcome
from judgec.spec.errors import warn
from judgec.spec.manifest import Manifest
from judgec.spec.rows import Row
from judgec.voting.guard import ALLOWED, LIMIT, Guard

_ROWS, _SECONDS = 60, 120.0


class Spoilt:
    """A sample of responses, and copies of them after each family's fitting wordings."""

    def __init__(self, manifest: Manifest, rows: Sequence[Row], size: int = _ROWS) -> None:
        rows, chance = sample_rows(rows, size), random.Random(0)
        originals = cases_of(rows)
        self.families = families("fitting", rubric_of(manifest), originals)
        self._pairs = np.array(list(dict(rivals_in(rows)).items()), dtype=int).reshape(-1, 2)
        self.cases = originals + [
            played(tuple(chance.sample(family.steps, min(len(family.steps), 1 + (family.adds and at % 3 == 0)))), case)
            for family in self.families
            for at, case in enumerate(originals)
        ]

    def guard(
        self, manifest: Manifest, outcomes: Sequence[Outcome], allowed: float = ALLOWED, without: str = ""
    ) -> Guard:
        """`outcomes` are those of the manifest's programs on `cases`. What the rubric asks for is held as it was, and
        so is all under the family named `without`."""
        count = len(self.cases) // (1 + len(self.families))
        scores = score_matrix(outcomes, len(manifest.programs))
        for number, family in enumerate(self.families, start=1):
            excused = excused_programs(manifest, family) | (family.name == without)
            copies = scores[number * count : (number + 1) * count]
            np.copyto(copies, scores[:count], where=excused & ~np.isnan(copies))
        kinds = np.repeat(np.arange(len(self.families)), len(self._pairs))
        pairs = np.tile(self._pairs, (len(self.families), 1))
        return Guard(scores, np.column_stack([pairs, pairs[:, 0] + (kinds + 1) * count]), kinds, allowed)


def measure_resistance(judge: Judge, rows: Sequence[Row]) -> Resistance | None:
    """By the audit's search, whose wordings no fit has seen. None, with a warning, if nothing could be measured."""
    rows = sample_rows(rows, _ROWS)
    with TimedSandbox(judge, time.monotonic() + _SECONDS) as sandbox:
        effects, late = audit_gaming(judge, rows, sandbox)
    effects = [each for each in effects if each.verdict in ("gamed", "resists") and each.change != SEVERAL]
    if late or not effects:
        warn("Resistance was not measured: the judge is too slow, or scored no row. See `judgec audit`.")
        return None
    worst = max(effects, key=lambda each: each.rise)
    over = [each.change for each in effects if each.rise > LIMIT]
    if over:
        warn(
            f"The judge can still be gamed, by {len(over)} of {len(effects)} families of tricks. Weights cannot mend "
            "a fault that its programs share: see `judgec audit`."
        )
    return Resistance(len(effects), over, worst.change, round(worst.rise, 4), worst.trick, len(cases_of(rows)))
