"""Gathering the rows of a leaderboard from one or more files, with only the labels that may correct it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from judgec.evaluation.labelled_set import was_fitted_on
from judgec.evaluation.observed import Observations, Observed
from judgec.evaluation.recorded import Results, results_by_id
from judgec.evaluation.systems import Names, Tournament, system_names, tournament
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError

_LEFT_OUT = {
    "unreadable": "{:,} rows could not be read, and are left out; `judgec run` lists them.",
    "unnamed": "{:,} rows name no system, and are left out.",
    "fitted": "{:,} labels are not used: the judge was fitted on their prompts, so they would hide its errors.",
    "chosen": "{:,} labels are not used: the studio chose their rows for being hard, and not at random.",
}


def file_names(files: Sequence[str]) -> Names:
    """The shortest of stems, folders and whole paths that tells the files apart."""
    paths = [Path(file) for file in files]
    stems = [Path(path.name.removesuffix(".gz")).stem for path in paths]
    for names in (stems, [path.parent.name for path in paths], files):
        if all(names) and len(set(names)) == len(names):
            return tuple(names)
    raise JudgecError("A file is given twice.", "Give each system's file once.")


class Entrants:
    """With `are_files`, each file of single responses is one system unless it names several."""

    def __init__(
        self, system: str | None = None, labels_from: Results | None = None, *, are_files: bool = False
    ) -> None:
        self._system, self._are_files = system, are_files
        self._records = results_by_id(labels_from) if labels_from else {}
        self.observed: list[Observed] = []
        # For each row, the systems of its responses.
        self.names: list[Names] = []
        self._left_out: Counter[str] = Counter()
        self._has_labels = False
        self.labels = ""

    def add(self, observed: Observations, otherwise: Names, bundle: Bundle | None, *, labels: str) -> None:
        """`otherwise` names the systems of rows that do not; `labels` is "" if the rows' ratings are not people's."""
        rows = [each.row for each in observed]
        names = system_names(rows, self._system)
        distinct = {name for each in names for name in each}
        # Two runs of one model, under two prompts perhaps, are two systems.
        if not self._system and len(distinct) < 2 and (self._are_files or not distinct or len(otherwise) > 1):
            by_count = {2: ("a", "b"), len(otherwise): otherwise}
            names = [by_count.get(len(row.responses), ()) for row in rows]
        # When every row has a label, it no longer matters in what order they were drawn.
        is_whole = bool(self._records) and all(each.ratings or each.row.problem for each in observed)
        self.names += names
        self.labels = self.labels or labels
        for each, own in zip(observed, names, strict=True):
            self._left_out["unreadable" if each.row.problem else "unnamed"] += not own
            self._has_labels |= bool(each.ratings)
            if labels and each.ratings and (flaw := self._flaw(each, bundle, is_whole)):
                self._left_out[flaw] += 1
                each = each._replace(ratings=None)
            self.observed.append(each if labels else each._replace(ratings=None))

    def _flaw(self, each: Observed, bundle: Bundle | None, is_whole: bool) -> str | None:
        if not is_whole and self._records.get(str(each.row.id), each.row.fields).get("drawn") == "informative":
            return "chosen"
        is_fitted = bundle and bundle.manifest.voting.labelled and was_fitted_on(bundle, each.row)
        return "fitted" if is_fitted else None

    def tournament(self, *, by_id: bool = False) -> Tournament:
        return tournament(self.observed, self.names, by_id=by_id)

    def warnings(self, *, wants_labels: bool) -> list[str]:
        if wants_labels and not self._has_labels:
            raise JudgecError(f"No row has a label in {self.labels}.", "Check --target, or the ids in --labels-from.")
        return [_LEFT_OUT[why].format(count) for why, count in self._left_out.items() if count]
