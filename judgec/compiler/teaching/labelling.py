"""Getting the labels that a compile learns from."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from judgec.evaluation.labelled_set import LabelledSet, spread_sample
from judgec.evaluation.labels import CREDIT, Label
from judgec.evaluation.recorded import Results
from judgec.spec.errors import JudgecError
from judgec.spec.results import Ranking, Score
from judgec.spec.rows import Row
from judgec.teacher.method import Judged
from judgec.teacher.teachers import Teacher


def users_labels(
    rows: Iterable[Row], target: str | None, labels_from: Results | None, sample: int | None
) -> LabelledSet:
    """The rows that have a label, or a sample of them."""
    labelled = LabelledSet.read(rows, target, labels_from)
    labelled = labelled.subset(labelled.is_labelled)
    if sample is not None:
        labelled = labelled.subset(list(spread_sample(labelled.rows, sample)))
    return telling_apart(labelled)


def telling_apart(labelled: LabelledSet) -> LabelledSet:
    if not varies(labelled):
        raise JudgecError(
            f"The rows have no labels{f' in {labelled.source}' * bool(labelled.source)} that tell better responses "
            "from worse, so nothing could show what helps.",
            "Give pairs with a `label`, or name a field of ratings or of pass and fail with --target.",
        )
    return labelled


def varies(labelled: LabelledSet) -> bool:
    return len(np.unique(labelled.ratings[~np.isnan(labelled.ratings)])) > 1


def teachers_labels(unlabelled: LabelledSet, teacher: Teacher) -> LabelledSet:
    """The same rows. One on which the teacher failed, or could not tell, has no label."""
    labels = tuple(map(_label, teacher.verdicts(unlabelled.rows)))
    return replace(unlabelled, labels=labels, source="a sample of the rows", labeller=f"the LLM {teacher.name}")


def _label(judged: Judged) -> Label | None:
    result = judged.result
    if result.verdict is None:
        return None
    if isinstance(result, Score):
        met = {name: float(mark >= 0.5) for name, mark in result.criteria.items() if mark is not None}
        return Label((float(result.passed is True),), met, reason="\n".join(each.text for each in result.reasons))
    if isinstance(result, Ranking):
        return None if None in result.scores else Label(tuple(score or 0.0 for score in result.scores))
    credit = CREDIT[result.verdict]
    return Label((credit, 1 - credit), reason=judged.notes.get("reasoning", {}).get("a_first", ""))
