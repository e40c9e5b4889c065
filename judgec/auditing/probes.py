"""The cases that an audit runs when it is given no data, and odd ones that it always runs."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from judgec.auditing.trace_probes import odd_traces, trace_rows
from judgec.spec.rows import CaseInput, Row
from judgec.spec.traces import Step, Trace, program_scope

MAX_SAMPLED_ROWS = 300

_ODD_RESPONSES = ("", " \n", "?", "7", "🙂", "```\nunclosed", "[1, 2]", "null", "- \n- \n", "word", "A" * 300)
_VARIABLE = r"""\{\{\s*(\w+)\s*\}\}|vars\[["'](\w+)["']\]"""


@cache
def _ordinary_rows() -> tuple[dict[str, Any], ...]:
    return tuple(yaml.safe_load(Path(__file__).with_name("probes.yaml").read_text(encoding="utf-8")))


def probe_rows(variables: Mapping[str, Any] | None = None) -> list[Row]:
    return [
        Row(
            at,
            "group",
            row["prompt"],
            (*row["responses"],),
            row.get("reference", ""),
            row.get("context", ""),
            variables,
        )
        for at, row in enumerate(_ordinary_rows(), start=1)
    ]


def probes_for(sources: Iterable[str], variables: Mapping[str, Any] | None) -> list[Row]:
    """Plain texts, conversations or both, as the programs read them."""
    read_traces = {program_scope(source) == "conversation" for source in sources}
    if True not in read_traces:
        return probe_rows(variables)
    # Beside rules about calls, a plain text is a conversation with none.
    rows = probe_rows(variables) * (False in read_traces)
    for row in rows:
        row.traces = tuple(map(Trace([Step(role="user", content=row.prompt)]).replying, row.responses))
    return rows + trace_rows(variables)


def odd_cases(variables: Mapping[str, Any] | None = None) -> list[CaseInput]:
    """Responses that break careless code, with and without anything else in the row."""
    full = probe_rows(variables)[0].cases()[0]
    bare = CaseInput("", full.response, vars=variables)
    texts = (case._replace(response=response) for case in (full, bare) for response in _ODD_RESPONSES)
    return [bare, *texts, *odd_traces(variables)]


def long_cases(chars: int, variables: Mapping[str, Any] | None = None) -> list[CaseInput]:
    """Prose that never repeats itself, and the same without spaces or line breaks."""
    chance = random.Random(0)
    words = " ".join(response for row in _ordinary_rows()[:2] for response in row["responses"]).split()
    made_up = ["".join(chance.choices("aeioubdklmnrst", k=6)) for _ in range(chars // 60)]
    prose = " ".join(chance.choice(words if at % 3 else made_up) for at in range(chars // 4))
    case = probe_rows(variables)[0].cases()[0]
    return [case._replace(response=text[:chars]) for text in (prose, "".join(prose.split()))]


def stand_in_variables(texts: Iterable[str], known: Iterable[CaseInput]) -> dict[str, Any] | None:
    """Values for the variables that criteria and programs name: from known cases, else one that reads as a number."""
    names = [braced or indexed for text in texts for braced, indexed in re.findall(_VARIABLE, text)]
    variables: dict[str, Any] = {name: "English" if "lang" in name.lower() else "30" for name in names}
    for case in known:
        variables |= case.vars or {}
    return variables or None


def sample_rows(rows: Iterable[Row], size: int = MAX_SAMPLED_ROWS) -> list[Row]:
    """A repeatable, even sample of the readable rows, in bounded memory."""
    chance = random.Random(0)
    kept: list[Row] = []
    for seen, row in enumerate(row for row in rows if not row.problem):
        if seen < size:
            kept.append(row)
        elif (slot := chance.randrange(seen + 1)) < size:
            kept[slot] = row
    return kept


def cases_of(rows: Sequence[Row]) -> list[CaseInput]:
    return [case for row in rows for case in row.cases()]
