"""Whoever gives the verdicts that programs are to agree with: a model, or a column that recorded one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from judgec.evaluation.fitting import before_fit
from judgec.evaluation.recorded import in_column
from judgec.llm import Model
from judgec.llm.batch_files import BatchFilesModel
from judgec.llm.steps import Steps
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.results import Score, failed_result
from judgec.spec.rows import Row
from judgec.teacher.method import Judged, Method, judge_rows
from judgec.teacher.standard import Standard


class Teacher(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def is_slow(self) -> bool:
        """Whether a round of questions takes long, however few they are."""

    def calls(self, row: Row) -> int: ...

    def verdicts(self, rows: Iterable[Row]) -> Iterator[Judged]:
        """One for each row, in order."""


@dataclass(frozen=True)
class ModelTeacher:
    # For single responses, and for pairs.
    direct: Method
    referee: Method

    @property
    def name(self) -> str:
        return self.direct.model.name

    @property
    def is_slow(self) -> bool:
        return isinstance(self.direct.model, BatchFilesModel)

    @property
    def model(self) -> Model:
        return self.direct.model

    def judge(self, row: Row) -> Steps[Judged]:
        return self._method(row).judge(row)

    def calls(self, row: Row) -> int:
        return self._method(row).calls(row)

    def verdicts(self, rows: Iterable[Row]) -> Iterator[Judged]:
        return judge_rows(self, rows)

    def _method(self, row: Row) -> Method:
        return self.referee if row.shape == "pair" else self.direct


@dataclass(frozen=True)
class Replay:
    """Reads a row's field only when it is asked about that row."""

    field: str
    # For a field that holds scores from 0 to 1.
    pass_mark: float | None = None
    is_slow = False

    @property
    def name(self) -> str:
        return f"replay:{self.field}"

    def calls(self, row: Row) -> int:
        return 1

    def verdicts(self, rows: Iterable[Row]) -> Iterator[Judged]:
        for row in rows:
            result = in_column(row, self.field, self.pass_mark)
            if isinstance(result, Score) and not 0 <= (result.score or 0) <= 1:
                raise JudgecError(
                    f"Row {row.id}: {self.field} is {result.score:g}, which is not a verdict.",
                    "Give --replay a field of pass and fail, or of scores from 0 to 1.",
                )
            if result.verdict is None:
                result = failed_result(row, f"{self.field} is {row.get(self.field)!r:.40}, which is not a verdict")
            yield Judged(row, result)


def teachers_standard(bundle: Bundle) -> Standard:
    """The judge's criteria with the rubric's weights and pass mark: those that were fitted suit only programs."""
    return replace(Standard.of_judge(bundle), manifest=before_fit(bundle.manifest))


def without_calibration(standard: Standard) -> Standard:
    """A pass mark and probabilities that were fitted to programs' scores say nothing of a model's."""
    is_calibrated = standard.manifest.decision.calibration is not None
    return replace(standard, manifest=before_fit(standard.manifest)) if is_calibrated else standard


def passing_at(standard: Standard, pass_mark: float | None) -> Standard:
    if pass_mark is None:
        return standard
    decision = replace(standard.manifest.decision, pass_mark=pass_mark)
    return replace(standard, manifest=replace(standard.manifest, decision=decision))
