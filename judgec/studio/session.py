"""The state of a studio: its labels, and the judge through each refit and edit."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from judgec.evaluation.fitting import fit
from judgec.evaluation.trust_measures import RowAgreement, row_agreement
from judgec.evaluation.trust_samples import samples
from judgec.evaluation.truth import Ratings
from judgec.judges_library import search
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.files import home
from judgec.spec.folder import slug, write_folder
from judgec.studio.choosing import Informativeness
from judgec.studio.label_file import LabelFile
from judgec.studio.pool import HELD_OUT_SHARE, Pool
from judgec.studio.scores import Scores


class Step(NamedTuple):
    """The judge after one change. `unfitted` has the same programs with the weights that it was opened with."""

    title: str
    bundle: Bundle
    unfitted: Bundle


class Session:
    def __init__(
        self,
        judge: Judge,
        pool: Pool,
        file: LabelFile,
        *,
        share: float = HELD_OUT_SHARE,
        advance: Callable[[int, int | None], None] = lambda done, total: None,
    ) -> None:
        if not judge.bundle.sources:
            raise JudgecError(f"{judge.name} has no program to fit or edit.", "Compile it with --model first.")
        self.name, self.pool, self.file, self._share = judge.name, pool, file, share
        self.scores = Scores(pool.rows, judge, advance)
        held_out = set(pool.held_out)
        self.fitting_keys = [key for key in pool.rows if key not in held_out]
        self.steps: list[Step] = []
        # Library labels, by the hash of what they hold.
        self.saved: dict[str, str] = {}
        self._skips: Counter[str] = Counter()
        self.take(Step("As opened", judge.bundle, judge.bundle))

    @property
    def bundle(self) -> Bundle:
        return self.steps[-1].bundle

    @property
    def ratings(self) -> dict[str, Ratings]:
        own = {key: label.ratings for key, label in self.file.labels.items() if key in self.pool.rows}
        return self.pool.given | own

    @property
    def is_unsaved(self) -> bool:
        return self.bundle.hash != self.steps[0].bundle.hash and self.bundle.hash not in self.saved

    @property
    def draft_folder(self) -> Path:
        """Where the latest change is kept, in case the studio ends before it is saved."""
        return home() / "drafts" / f"{slug(self.name) or 'judge'}-{self.steps[0].bundle.hash[:8]}"

    def next_key(self) -> str | None:
        """Skipped rows come back last, and rows that the data labels come just before those."""
        labels = self.file.labels
        turns = {key: (self._skips[key], key in self.pool.given) for key in self.pool.rows if key not in labels}
        turn = min(turns.values(), default=None)
        random = next((key for key in self.pool.held_out if key in turns and turns[key] == turn), None)
        candidates = [key for key in self.fitting_keys if key in turns and turns[key] == turn]
        drawn = sum(label.drawn == "random" for label in labels.values())
        if not candidates or (random and drawn + 0.5 < self._share * (len(labels) + 1)):
            return random
        ratings, keys = self.ratings, list(self.pool.rows)
        learnt = {key for key in self.fitting_keys if key in ratings}
        worth = dict(zip(keys, self._informativeness.given(np.array([key in learnt for key in keys])), strict=True))
        # Among equals the key decides, which is as good as chance.
        return max(candidates, key=lambda key: (worth[key], key))

    def label(self, key: str, value: str | int) -> None:
        drawn_at_random = key in self.pool.held_out
        self.file.put(self.pool.rows[key], value, "random" if drawn_at_random else "informative", self.pool.scale)

    def skip(self, key: str) -> None:
        self._skips[key] += 1

    def refit(self) -> None:
        """Always from the opening weights, so that no label counts twice."""
        ratings, unfitted = self.ratings, self.steps[-1].unfitted
        keys = [key for key in self.fitting_keys if key in ratings]
        try:
            if not keys:
                raise JudgecError("There are no labels to fit on.")
            fitted = fit(unfitted, self.scores.observed(unfitted, keys, ratings), method="supervised", target="label")
        except JudgecError as error:
            raise JudgecError(error.message, "Label some more rows first.") from None
        self.take(Step(f"Refitted on {len(keys):,} labels", fitted.bundle, unfitted))

    def take(self, step: Step) -> None:
        if self.steps and step.bundle.hash == self.bundle.hash:
            return
        if self.steps:
            write_folder(step.bundle, self.draft_folder)
        self.steps.append(step)
        observed = self.scores.observed(step.bundle, self.pool.rows, {})
        self._informativeness = Informativeness(step.bundle.manifest, observed, self.scores.matrix(step.bundle))

    def agreement(self, bundle: Bundle, keys: Iterable[str]) -> RowAgreement:
        ratings = self.ratings
        observed = self.scores.observed(bundle, [key for key in keys if key in ratings], ratings)
        return row_agreement(samples(observed)[0])

    def save(self, name: str, *, project: bool) -> str:
        self.saved[self.bundle.hash] = search.add(self.bundle, name, project=project).label
        return self.saved[self.bundle.hash]
