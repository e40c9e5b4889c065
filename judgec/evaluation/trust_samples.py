"""For each criterion, the judge's verdicts beside the labels, as arrays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from judgec.data.labels import UnknownLabel, read_label
from judgec.evaluation.evidence import prompt_key
from judgec.evaluation.observed import Observed
from judgec.evaluation.systems import CREDIT, Names
from judgec.evaluation.truth import as_number
from judgec.spec.folder import slug
from judgec.spec.results import Comparison, Ranking, Score
from judgec.stats.basics import Floats, Ints, group_numbers

OVERALL = "overall"


@dataclass(frozen=True)
class Item:
    """One response, or two. For two, `judge` and `human` are the first one's credit: 1, 0.5 or 0."""

    row: int
    positions: tuple[int, ...]
    judge: float | None
    human: float
    # Each person's own label, where the row keeps them.
    votes: tuple[float, ...] = ()
    # How strongly the judge holds its verdict on two responses.
    confidence: float = 0.0


class Sample:
    """The labelled items of one criterion that the judge decided. `labelled` counts the others too."""

    def __init__(self, name: str, basis: str, items: list[Item], observed: Sequence[Observed], keys: Ints) -> None:
        self.name, self.basis, self.labelled = name, basis, len(items)
        self.items = [item for item in items if item.judge is not None]
        self.is_compared = bool(items) and len(items[0].positions) == 2
        self.judge: Floats = np.array([item.judge for item in self.items], dtype=float)
        self.human: Floats = np.array([item.human for item in self.items], dtype=float)
        self.prompts: Ints = keys[[item.row for item in self.items]]
        lengths = [[len(observed[item.row].row.responses[at]) for at in item.positions] for item in self.items]
        # What "longer wins" says, in the same terms as `judge`.
        self.length: Floats = np.array([_credit(*each) if self.is_compared else each[0] for each in lengths], float)

    def systems(self, names: Sequence[Names]) -> list[Names]:
        return [tuple(names[item.row][at] for at in item.positions if names[item.row]) for item in self.items]


@dataclass(frozen=True)
class _Reading:
    """All that is known of one labelled row, by criterion."""

    at: int
    observed: Observed
    judge: dict[str, float | None]
    human: dict[str, Any]
    label: Any


def samples(observed: Sequence[Observed], target: str = "", column: str | None = None) -> list[Sample]:
    """The overall sample, then one for each quality that is labelled, or failing that each of the judge's criteria."""
    usable = [(at, each) for at, each in enumerate(observed) if each.ratings and each.result.status != "error"]
    keys = group_numbers([prompt_key(each.row) for each in observed])
    compared = [(at, each) for at, each in usable if each.row.shape != "single"]
    found = _compared(compared, target) if compared else _single([_read(*each, target, column) for each in usable])
    made = [Sample(name, basis, items, observed, keys) for name, basis, items in found]
    return made[:1] + [each for each in made[1:] if each.items]


def _read(at: int, each: Observed, target: str, column: str | None) -> _Reading:
    label, recorded = _value(each, target), _value(each, column or "")
    judge = each.result.criteria if isinstance(each.result, Score) else {}
    if isinstance(recorded, Mapping):
        judge = {str(name): as_number(value) for name, value in recorded.items()}
    human = {str(name): value for name, value in label.items()} if isinstance(label, Mapping) else {}
    return _Reading(at, each, judge, human, label)


def _value(each: Observed, name: str) -> Any:
    """A field, or the columns NAME.x and NAME.y that a table makes of a nested one."""
    value = each.row.get(name) if name else None
    if name and value is None:
        return {key[len(name) + 1 :]: cell for key, cell in each.row.fields.items() if str(key).startswith(f"{name}.")}
    return value


def _single(readings: list[_Reading]) -> Iterator[tuple[str, str, list[Item]]]:
    qualities = list(dict.fromkeys(name for each in readings for name in each.human))
    criteria = list(dict.fromkeys(name for each in readings for name in each.judge))
    by_slug = {slug(name) or name: name for name in criteria}

    def items(criterion: str | None, quality: str | None) -> list[Item]:
        found = []
        for each in readings:
            label = each.human.get(quality) if quality else each.label
            human = as_number(label) if quality else (each.observed.ratings or (None,))[0]
            score = each.judge.get(criterion) if criterion else each.observed.scores[0]
            if human is not None:
                numbers = map(as_number, label) if isinstance(label, list | tuple) else ()
                found.append(Item(each.at, (0,), score, human, tuple(one for one in numbers if one is not None)))
        return found

    yield OVERALL, "the score against the " + ("mean of the ratings" if qualities else "label"), items(None, None)
    for quality in qualities:
        criterion = by_slug.get(slug(quality) or quality)
        basis = f"the judge's {criterion}" if criterion else "the judge's overall score"
        yield quality + " rating" * (quality == OVERALL), f"{basis} against this rating", items(criterion, quality)
    if not qualities and len(criteria) > 1:
        yield from ((name, "this criterion alone against the label", items(name, None)) for name in criteria)


def _compared(rows: list[tuple[int, Observed]], target: str) -> Iterator[tuple[str, str, list[Item]]]:
    overall: list[Item] = []
    by_criterion: dict[str, list[Item]] = {}
    for at, each in rows:
        result, ratings = each.result, each.ratings or ()
        sides = [result.a, result.b] if isinstance(result, Comparison) else []
        sides = list(result.results) if isinstance(result, Ranking) else sides
        sides += [None] * (len(ratings) - len(sides))
        votes = _votes(each, target) if isinstance(result, Comparison) else ()
        for first, second in combinations(range(len(ratings)), 2):
            one, other = sides[first], sides[second]
            human = _credit(ratings[first], ratings[second]) or 0.0
            scores = (one.score, other.score) if one and other else (None, None)
            judge, confidence = _credit(*scores), _gap(*scores)
            if isinstance(result, Comparison):
                judge, confidence = CREDIT.get(str(result.winner)), _gap(result.p_a, 0.5)
            overall.append(Item(at, (first, second), judge, human, votes, confidence))
            for name in one.criteria if one and other and len(one.criteria) > 1 else ():
                assert one and other
                scores = (one.criteria[name], other.criteria.get(name))
                item = Item(at, (first, second), _credit(*scores), human, votes, _gap(*scores))
                by_criterion.setdefault(name, []).append(item)
    yield OVERALL, "the verdict against the label", overall
    yield from ((name, "this criterion alone against the label", items) for name, items in by_criterion.items())


def _votes(each: Observed, target: str) -> tuple[float, ...]:
    """`annotations` are the votes behind `label`, and say nothing of any other target."""
    for name in ("label", "annotations") if target in ("", "label") else (target,):
        if isinstance(values := each.row.get(name), list | tuple):
            try:
                return tuple(CREDIT[side] for value in values if (side := read_label(value, {})))
            except UnknownLabel:
                continue
    return ()


def _credit(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else 0.5 + 0.5 * ((first > second) - (first < second))


def _gap(first: float | None, second: float | None) -> float:
    return 0.0 if first is None or second is None else abs(first - second)
