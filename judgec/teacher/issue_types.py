"""Cumulative clustering of issues into named types (arXiv 2506.09147), in waves so that it needs few rounds.

Only one call at a time may create types, and it sees all that exist. Matching to existing types runs in parallel.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from judgec.llm import Model, Request, extract_json, quote
from judgec.llm.steps import Answer, Steps, ask, together
from judgec.teacher import prompts

_SYSTEM = f"You sort issues that were found in a system's responses into types. {prompts.DATA_RULE}"
# Parallel matching goes on only while it places this share of the issues, which bounds its calls.
_USEFUL_SHARE = 0.25
_MATCH = (
    "For each issue, name the type that it clearly belongs to, or null if you are not confident of any.",
    'Reply with JSON only, with an entry for every issue\'s number: {"issues": {"1": "<type id>", "2": null}}',
)
_CREATE = (
    "Put each issue under an existing type if it clearly belongs there. For the others create new types, with the ids "
    "N1, N2 and so on; issues with the same underlying fault share one. A type has a name of two to six words and a "
    "description of one or two sentences: narrow enough to suggest a fix, but free of any one example's details.",
    'Reply with JSON only, with an entry for every issue\'s number: {"new_types": [{"id": "N1", "name": "...", '
    '"description": "..."}], "issues": {"1": "<type id>"}}',
)


@dataclass(frozen=True)
class IssueType:
    id: str
    name: str
    description: str
    # Members in the earlier reports that this one continues.
    earlier: int = 0


@dataclass
class Clustering:
    """Every summary ends in `placed` (with its type's id) or in `unplaced` (with the reason)."""

    types: list[IssueType]
    placed: dict[str, str] = field(default_factory=dict)
    unplaced: dict[str, str] = field(default_factory=dict)

    def add_type(self, name: str, description: str) -> str:
        """Ids, not names, identify types, so two of one name never overwrite each other."""
        numbers = [int(known.id[1:]) for known in self.types if known.id[1:].isdecimal()]
        self.types.append(IssueType(f"T{max(numbers, default=0) + 1}", name, description))
        return self.types[-1].id


def cluster(model: Model, summaries: Sequence[str], known: Sequence[IssueType], wave: int) -> Steps[Clustering]:
    """`wave` issues go into each call; 1 shows them one by one, as the paper does."""
    state = Clustering(list(known))
    pending = sorted(set(summaries))
    random.Random(0).shuffle(pending)
    matching = True
    while pending:
        if state.types and matching and len(pending) > wave:
            batches = [pending[start : start + wave] for start in range(0, len(pending), wave)]
            answers = yield from together(_sort(model, batch, state.types, _MATCH) for batch in batches)
            for batch, answer in zip(batches, answers, strict=True):
                _place(state, batch, answer.value or {}, may_create=False)
            matching = sum(summary in state.placed for summary in pending) >= _USEFUL_SHARE * len(pending)
            pending = [summary for summary in pending if summary not in state.placed]
        batch, pending = pending[:wave], pending[wave:]
        if batch:
            answer = yield from _sort(model, batch, state.types, _CREATE)
            _place(state, batch, answer.value or {}, may_create=True)
            reason = answer.problem or "the model gave it no known type"
            state.unplaced |= {summary: reason for summary in batch if summary not in state.placed}
    return state


def most_calls(issues: int, wave: int) -> int:
    """An upper bound on the calls of `cluster`."""
    calls, pending = -(-issues // wave), issues
    while pending > wave:
        calls += -(-pending // wave)
        pending = int(pending * (1 - _USEFUL_SHARE)) - wave
    return calls


def _sort(
    model: Model, batch: list[str], types: Sequence[IssueType], task: tuple[str, str]
) -> Steps[Answer[dict[str, Any]]]:
    # Reshuffled for each call, so that no type gains from its place in the list.
    shuffled = random.Random(batch[0].encode("utf-8", "replace")).sample(list(types), len(types))
    listed = "\n".join(f"{known.id}. {known.name}: {known.description}" for known in shuffled)
    issues = "\n".join(f"{number}. {summary}" for number, summary in enumerate(batch, 1))
    shown = {"Existing types": quote("types", listed) if types else "None yet.", "Issues": quote("issues", issues)}
    return ask(model, Request.of(_SYSTEM, prompts.joined(prompts.sections(shown), *task)), _read, task[1])


def _read(reply: str) -> dict[str, Any] | None:
    found = extract_json(reply)
    if not isinstance(found, dict) or not isinstance(found.get("issues"), dict):
        return None
    # The format's own placeholder is an echo of the prompt.
    return None if "<type id>" in found["issues"].values() else found


def _place(state: Clustering, batch: list[str], answer: Mapping[str, Any], *, may_create: bool) -> None:
    proposed = answer.get("new_types")
    fresh = {
        str(entry.get("id")): (_line(entry["name"]), _line(entry.get("description") or ""))
        for entry in (proposed if may_create and isinstance(proposed, list) else [])
        if isinstance(entry, dict) and isinstance(entry.get("name"), str) and entry["name"].strip(". ")
    }
    ids = {known.id: known.id for known in state.types}
    for number, summary in enumerate(batch, 1):
        chosen = str(answer.get("issues", {}).get(str(number)))
        if chosen not in ids and chosen in fresh:
            ids[chosen] = state.add_type(*fresh[chosen])
        if chosen in ids:
            state.placed[summary] = ids[chosen]


def _line(text: object) -> str:
    return " ".join(str(text).split())
