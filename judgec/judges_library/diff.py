"""What changed between two judges: criteria, source, weights, and verdicts on data."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from difflib import unified_diff
from itertools import tee
from typing import Any

from judgec.judging.judge import Judge
from judgec.spec.manifest import Criterion, Manifest
from judgec.spec.results import Comparison, Ranking, Result
from judgec.spec.rows import Row

DIFF_FORMAT = 1
_SAME_WEIGHT = 0.0005
_SHOWN_CHARS = 300


@dataclass(frozen=True)
class Change:
    """`before` is None for something added, and `after` for something removed."""

    name: str
    before: Any
    after: Any


@dataclass(frozen=True)
class ChangedRow:
    id: str | int
    before: str
    after: str
    label: str | None
    prompt: str
    responses: tuple[str, ...]


@dataclass
class Diff:
    before: dict[str, Any]
    after: dict[str, Any]
    criteria: list[Change]
    # Unified diffs, by file.
    sources: dict[str, str]
    # Each program's share of the score, and the sharpness of `p_a`.
    weights: list[Change]
    rows_compared: int = 0
    rows: list[ChangedRow] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"format": DIFF_FORMAT, **asdict(self)}


def diff_judges(before: Judge, after: Judge, rows: Iterable[Row] = ()) -> Diff:
    old, new = before.bundle, after.bundle
    sources = {}
    for file in dict.fromkeys([*old.sources, *new.sources]):
        lines = (bundle.sources.get(file, "").splitlines() for bundle in (old, new))
        names = (f"{judge.name}/{file}" if file in judge.bundle.sources else "/dev/null" for judge in (before, after))
        if text := "\n".join(unified_diff(next(lines), next(lines), next(names), next(names), lineterm="")):
            sources[file] = text
    criteria = _changes(*({each.id: _described(each) for each in bundle.manifest.criteria} for bundle in (old, new)))
    weights = [
        change
        for change in _changes(_weights(old.manifest), _weights(new.manifest))
        if None in (change.before, change.after) or abs(change.before - change.after) > _SAME_WEIGHT
    ]
    diff = Diff(before.stamp, after.stamp, list(criteria), sources, weights)
    first, second = tee(rows)
    for (row, was), (_, now) in zip(before.run(first), after.run(second), strict=True):
        diff.rows_compared += 1
        if _verdict(was) != _verdict(now):
            responses = tuple(text[:_SHOWN_CHARS] for text in row.responses)
            diff.rows.append(
                ChangedRow(row.id, _verdict(was), _verdict(now), row.label, row.prompt[:_SHOWN_CHARS], responses)
            )
    return diff


def _changes(before: dict[str, Any], after: dict[str, Any]) -> Iterator[Change]:
    for name in dict.fromkeys([*before, *after]):
        if before.get(name) != after.get(name):
            yield Change(name, before.get(name), after.get(name))


def _described(criterion: Criterion) -> str:
    traits = [criterion.kind, *["rule"] * criterion.rule, *["penalty"] * criterion.penalty]
    return f"{criterion.text} ({', '.join(traits)})"


def _weights(manifest: Manifest) -> dict[str, float]:
    weights = {"sharpness of p_a": manifest.voting.sharpness, "pass mark": manifest.pass_mark, **manifest.shares}
    for entry in manifest.programs:
        if entry.scale:
            weights[f"{entry.file}, scale from"], weights[f"{entry.file}, scale to"] = entry.scale
    return weights


def _verdict(result: Result) -> str:
    """What a user acts on: a pair's winner, a group's order, or a score to two places."""
    if result.status != "ok":
        return result.status
    if isinstance(result, Comparison):
        return str(result.winner)
    if isinstance(result, Ranking):
        return " > ".join(str(position + 1) for position in result.order)
    return f"{result.score:.2f}" + "".join(f", breaks {rule}" for rule in result.broken)
