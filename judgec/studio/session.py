"""The state of a studio: its labels, and the judge through each refit and edit."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from judgec.evaluation.fitting import fit
from judgec.evaluation.labels import Ratings
from judgec.evaluation.sample import Sample
from judgec.evaluation.trust_measures import RowAgreement, row_agreement
from judgec.judges_library import search
from judgec.judging.judge import Judge
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.listener import SILENT, Listener
from judgec.studio.choosing import Informativeness
from judgec.studio.keeping import Desk, Drafts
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
        listener: Listener = SILENT,
    ) -> None:
        if not judge.bundle.sources:
            raise JudgecError(f"{judge.name} has no program to fit or edit.", "Compile it with --model first.")
        self.name, self.pool, self.file, self._share = judge.name, pool, file, share
        self.scores = Scores(pool.rows, judge, listener)
        held_out = set(pool.held_out)
        self.fitting_keys = [key for key in pool.rows if key not in held_out]
        self.steps: list[Step] = []
        # Library labels, by the hash of what they hold.
        self.saved: dict[str, str] = {}
        self.drafts, self.desk = Drafts(judge.name, judge.bundle), Desk(file.path, judge.bundle)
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

    def next_key(self) -> str | None:
        """Skipped rows come back last, and rows that the data labels come just before those."""
        labels = self.file.labels
        turns = {key: (self.desk.skips[key], key in self.pool.given) for key in self.pool.rows if key not in labels}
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

    def refit(self) -> None:
        """Always from the opening weights, so that no label counts twice."""
        ratings, unfitted = self.ratings, self.steps[-1].unfitted
        keys = [key for key in self.fitting_keys if key in ratings]
        try:
            if not keys:
                raise JudgecError("There are no labels to fit on.")
            fitted = fit(unfitted, self.scores.observed(unfitted, keys, ratings), method="supervised")
        except JudgecError as error:
            raise JudgecError(error.message, "Label some more rows first.") from None
        self.take(Step(f"Refitted on {len(keys):,} labels", fitted.bundle, unfitted))

    def resume(self, name: str) -> None:
        """Goes on from an earlier start's draft."""
        draft, opened = self.drafts.earlier[name], self.steps[0].bundle
        self.take(Step("The earlier draft", draft, replace(opened, sources={**opened.sources, **draft.sources})))
        self.drafts.discard(name)

    def take(self, step: Step) -> None:
        if self.steps and step.bundle.hash == self.bundle.hash:
            return
        if self.steps:
            self.drafts.keep(step.bundle)
        self.steps.append(step)
        observed = self.scores.observed(step.bundle, list(self.pool.rows), {})
        self._informativeness = Informativeness(step.bundle.manifest, observed)

    def agreement(self, bundle: Bundle, keys: Iterable[str]) -> RowAgreement:
        ratings = self.ratings
        observed = self.scores.observed(bundle, [key for key in keys if key in ratings], ratings)
        return row_agreement(Sample.of(observed))

    def save(self, name: str, *, project: bool) -> str:
        self.saved[self.bundle.hash] = search.add(self.bundle, name, project=project).label
        self.drafts.forget(self.bundle)
        return self.saved[self.bundle.hash]
