"""Which system wrote each response, and the battles that judged rows imply."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from judgec.evaluation.labels import CREDIT
from judgec.evaluation.observed import Observed
from judgec.spec.bundle import fingerprint
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Row
from judgec.stats.basics import Floats, Ints, group_numbers
from judgec.stats.ratings import Battles

MOST_SYSTEMS = 200

# One for each response of a row, or none if the row does not say.
Names = tuple[str, ...]

SYSTEM_FIELDS = {
    "single": ("system", "model", "generator", "model_id", "model_name"),
    "pair": ("model", "system", "generator"),
    "group": ("systems", "models"),
}
# A longer `system` is a system prompt.
_LONGEST_NAME = 100


def system_names(rows: Sequence[Row], field: str | None = None) -> list[Names]:
    """From `field` (for pairs, FIELD_a and FIELD_b), or else from the usual field that tells most systems apart."""
    candidates = [field] if field else dict.fromkeys(name for row in rows[:200] for name in SYSTEM_FIELDS[row.shape])
    found = [[_names(row, candidate) for row in rows] for candidate in candidates]
    found = [each for each in found if field or all(len(name) <= _LONGEST_NAME for names in each for name in names)]
    best = max(found, key=lambda each: len({name for names in each for name in names}), default=[])
    if any(best):
        return best
    if field:
        raise JudgecError(
            f"No row names its system in {field}.",
            f"Give a field with one name, or a list of them for a group. Pairs need {field}_a and {field}_b.",
        )
    return [()] * len(rows)


def _names(row: Row, field: str) -> Names:
    value = row.get(field)
    if value is None and row.shape == "pair":
        value = [row.get(f"{field}_{side}") for side in ("ab" if row.get(f"{field}_a") is not None else "12")]
    values = value if isinstance(value, list | tuple) else [value]
    names = tuple(str(each).strip() for each in values if isinstance(each, str | int | float) and each == each)
    return names if len(names) == len(row.responses) and all(names) else ()


class Responses(NamedTuple):
    """Every response that has a system. NaN stands for no score, or no label."""

    systems: Ints
    prompts: Ints
    scores: Floats
    labels: Floats
    lengths: Floats

    def subset(self, chosen: Sequence[int] | Ints) -> "Responses":
        return Responses._make(column[np.asarray(chosen)] for column in self)


@dataclass(frozen=True)
class Tournament:
    names: list[str]
    battles: Battles
    # The first system's credit in each battle, from the judge and from people: 1, 0.5 or 0, or NaN for none.
    judged: Floats
    labelled: Floats
    responses: Responses


def tournament(observed: Sequence[Observed], systems: Sequence[Names], *, by_id: bool = False) -> Tournament:
    """A pair is one battle. Other responses meet those of every other system for the same prompt."""
    named = [(each, names) for each, names in zip(observed, systems, strict=True) if names]
    everyone = sorted({name for _, names in named for name in names})
    if len(everyone) > MOST_SYSTEMS:
        raise JudgecError(
            f"The rows name {len(everyone):,} systems, and the limit is {MOST_SYSTEMS}.",
            "Name the field that holds the system with --system.",
        )
    number = {name: at for at, name in enumerate(everyone)}
    pairs: list[tuple[float, ...]] = []
    table: list[tuple[float, ...]] = []
    rivals: dict[int, list[int]] = defaultdict(list)
    for (each, names), prompt in zip(named, _prompt_numbers(named, by_id).tolist(), strict=True):
        labels, lengths = each.ratings or (np.nan,) * len(names), [len(text) for text in each.row.responses]
        if each.row.shape == "pair":
            credits = (CREDIT.get(str(each.result.verdict), np.nan), 0.5 + 0.5 * np.sign(labels[0] - labels[1]))
            if names[0] != names[1]:
                pairs.append((number[names[0]], number[names[1]], prompt, lengths[0] - lengths[1], *credits))
            continue
        scores = each.scores if len(each.scores) == len(names) else [None] * len(names)
        for name, score, label, length in zip(names, scores, labels, lengths, strict=True):
            rivals[prompt].append(len(table))
            table.append((number[name], prompt, np.nan if score is None else score, label, length))
    columns = np.array(table, dtype=float).reshape(-1, 5).T
    responses = Responses(columns[0].astype(np.intp), columns[1].astype(np.intp), *columns[2:])
    rounds = [_round_robin(responses.subset(at)) for at in rivals.values()]
    first, second, prompts, gap, judged, labelled = np.vstack([np.array(pairs).reshape(-1, 6), *rounds]).T.copy()
    battles = Battles(len(everyone), first.astype(np.intp), second.astype(np.intp), prompts.astype(np.intp), gap)
    return Tournament(everyone, battles, judged, labelled, responses)


def _prompt_numbers(named: Sequence[tuple[Observed, Names]], by_id: bool) -> Ints:
    rows = [each.row for each, _ in named]
    keys = [fingerprint(row.prompt) if row.prompt and not by_id else f"id {row.id}" for row in rows]
    # One instruction over many documents is many tasks, but systems that each retrieve a context share one task.
    contexts: dict[tuple[str, Names], str] = {}
    varied = {
        key
        for key, (each, names) in zip(keys, named, strict=True)
        if contexts.setdefault((key, names), each.row.context) != each.row.context and not by_id
    }
    return group_numbers([(key, row.context if key in varied else "") for key, row in zip(keys, rows, strict=True)])


def _round_robin(entrants: Responses) -> Floats:
    """One battle for each two systems. A system with several responses gets the mean of their credits."""
    systems = np.unique(entrants.systems)
    first, second = np.triu_indices(len(systems), 1)
    members = (systems[:, None] == entrants.systems).astype(float)

    def credits(values: Floats) -> Floats:
        known = ~np.isnan(values)
        levels, level = np.unique(values[known], return_inverse=True)
        counts = np.zeros((len(systems), len(levels)))
        np.add.at(counts, (np.searchsorted(systems, entrants.systems[known]), level), 1)
        wins, sizes = counts @ (np.cumsum(counts, axis=1) - counts / 2).T, counts.sum(axis=1)
        couples = sizes[first] * sizes[second]
        return np.asarray(wins[first, second] / np.where(couples > 0, couples, np.nan))

    lengths = members @ entrants.lengths / members.sum(axis=1)
    prompts = np.full(len(first), entrants.prompts[0])
    gaps = lengths[first] - lengths[second]
    return np.column_stack(
        [systems[first], systems[second], prompts, gaps, credits(entrants.scores), credits(entrants.labels)]
    )
