"""The rows that the studio works on, the labels that came with them, and which are held out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from judgec.auditing.probes import sample_rows
from judgec.evaluation.labelled_set import LabelledSet, group_key, was_fitted_on
from judgec.evaluation.labels import Ratings
from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.rows import Row, row_key
from judgec.stats.splitting import deal
from judgec.studio.label_file import PASS_FAIL, Label, Scale

MOST_ROWS = 5000
HELD_OUT_SHARE = 0.3

_FEWEST_PROMPTS = 10
_USUAL_SCALES = (PASS_FAIL, (1, 5), (1, 10))


@dataclass(frozen=True)
class Pool:
    """Rows are known by their keys. `scale` is None for pairs."""

    rows: dict[str, Row]
    scale: Scale | None
    # The data's own labels. One given in the studio takes their place.
    given: dict[str, Ratings]
    # In random order. They are never fitted on, and no verdict on them is ever shown.
    held_out: list[str]
    is_split_by_row: bool


def gather_pool(
    data: Iterable[Row],
    labels: Mapping[str, Label],
    *,
    target: str | None = None,
    scale: Scale | None = None,
    share: float = HELD_OUT_SHARE,
    bundle: Bundle | None = None,
) -> Pool:
    """A sample of the data, and every row that has a label from the studio. A group becomes single responses."""
    sample = sample_rows(_usable(data), MOST_ROWS)
    if not sample:
        raise JudgecError("The data has no readable row.", "Check it with `judgec run`.")
    given = _given_labels(sample, target)
    rows: dict[str, Row] = {}
    ratings: dict[str, Ratings] = {}
    for row, rated in zip(sample, given, strict=True):
        for at, part in enumerate(_parts(row)):
            key = row_key(part)
            rows.setdefault(key, part)
            if rated:
                ratings.setdefault(key, rated[at : at + 1] if row.shape == "group" else rated)
    scale = _scale(sample[0], scale, labels, ratings)
    if scale and any(not scale[0] <= each[0] <= scale[1] for each in ratings.values()):
        warn(f"The data's own labels are not on a scale of {scale[0]} to {scale[1]}, so they are not used.")
        ratings = {}
    rows = {key: label.row for key, label in labels.items() if key not in rows} | rows
    return Pool(rows, scale, ratings, *_split(rows, labels, share, bundle))


def _usable(data: Iterable[Row]) -> Iterator[Row]:
    first, total, left_out = None, 0, 0
    for row in data:
        first = first or (None if row.problem else row)
        if row.problem or (first and (row.shape == "pair") != (first.shape == "pair")):
            left_out += 1
        else:
            total += 1
            yield row
    if left_out and total:
        warn(f"{left_out:,} rows are left out: they cannot be read, or differ in shape from the first.")
    if total > MOST_ROWS:
        warn(f"The studio works on a random {MOST_ROWS:,} of the {total:,} rows.")


def _parts(row: Row) -> list[Row]:
    if row.shape != "group":
        return [row]
    return [replace(row.picked([at], "single"), id=f"{row.id}#{at + 1}") for at in range(len(row.responses))]


def _given_labels(rows: list[Row], target: str | None) -> list[Ratings | None]:
    none = [None] * len(rows)
    try:
        labelled = LabelledSet.read(rows, target)
    except JudgecError as error:
        if target:
            raise
        warn(f"The data's own labels are not used. {error}")
        return [*none]
    found = [label and label.ratings for label in labelled.labels]
    if target and not any(found):
        raise JudgecError(f"No row has a label in {target}.", "Check --target.")
    # Unasked, a field named `score` is likelier another judge's than a person's.
    return found if target or labelled.source != "score" else [*none]


def _scale(first: Row, stated: Scale | None, labels: Mapping[str, Label], given: Mapping[str, Ratings]) -> Scale | None:
    earlier = {label.scale for label in labels.values()}
    scale = None
    if first.shape != "pair":
        values = [each[0] for each in given.values()]
        fitting = (each for each in _USUAL_SCALES if all(each[0] <= value <= each[1] for value in values))
        scale = stated or next(chain(filter(None, earlier), fitting), PASS_FAIL)
    elif stated:
        raise JudgecError("--scale is for single responses, and these are pairs.", "Leave it out.")
    if earlier - {scale}:
        raise JudgecError(
            "The file of labels was made for rows of another shape, or on another scale.", "Name a new one with -o."
        )
    return scale


def _split(
    rows: Mapping[str, Row], labels: Mapping[str, Label], share: float, bundle: Bundle | None
) -> tuple[list[str], bool]:
    """Whole prompts are held out, by their hash. A prompt stays on the side where it was first labelled."""
    groups = {key: group_key(row) for key, row in rows.items()}
    by_row = len(set(groups.values())) < _FEWEST_PROMPTS
    if by_row:
        groups = {key: key for key in rows}
    distinct = list(set(groups.values()))
    chosen = {key for key, part in zip(distinct, deal(distinct, (share, 1 - share)), strict=True) if part == 0}
    chosen |= {groups[key] for key, label in labels.items() if label.drawn == "random"}
    chosen -= {groups[key] for key, label in labels.items() if label.drawn == "informative"}
    chosen -= {groups[key] for key, row in rows.items() if bundle and not by_row and was_fitted_on(bundle, row)}
    return sorted(key for key in rows if groups[key] in chosen), by_row
