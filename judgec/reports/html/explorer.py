"""The data behind a page's list of rows. Every row gets a line; some also get their text and the programs' reasons.

The page's script draws one screenful at a time from this, which is why a page of 100,000 rows opens quickly.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from judgec.judging.judge import Judge
from judgec.reports.html.conversation import conversation_of
from judgec.reports.html.page import visible
from judgec.reports.html.sources import anchor_of, short_name
from judgec.spec.bundle import Bundle
from judgec.spec.manifest import Manifest
from judgec.spec.results import Result, Score
from judgec.spec.rows import Row

MOST_LISTED, MOST_DETAILED = 200_000, 1000

_PROMPT_CHARS, _RESPONSE_CHARS, _CELL_CHARS = 2000, 8000, 200
_MOST_RESPONSES, _CONVERSATION_CHARS = 16, 16_000
# The page rounds again, so fewer digits would move some of its figures.
_DIGITS = 6

Cell = str | int | float | None


class Column(NamedTuple):
    name: str
    # A score has a bar from 0 to 1, and a word stands in a badge.
    kind: Literal["text", "number", "score", "word"] = "text"


class Opened(NamedTuple):
    """A row that is shown in full. `result` is the verdict that counted, where a model may have had a part in it."""

    row: Row
    result: Result | None = None
    # Titles of the responses, such as their systems.
    titles: Sequence[str] = ()
    notes: Sequence[tuple[str, str]] = ()


class Explorer:
    def __init__(self, *columns: Column) -> None:
        self.columns = columns
        self._lines: list[list[Any]] = []
        self._tags: dict[str, int] = {}
        self._details: dict[int, dict[str, Any]] = {}
        self._judges: list[dict[str, Any]] = []
        self.total = 0

    def add(self, row_id: str | int, *cells: Cell, tags: Iterable[str] = ()) -> int | None:
        """Lists a row under filters named by `tags`. Returns its position, or None once the list is full."""
        self.total += 1
        if len(self._lines) >= MOST_LISTED:
            return None
        shown = [visible(row_id, _CELL_CHARS), *(_rounded(each) if type(each) is float else each for each in cells)]
        self._lines.append([*shown, [self._tags.setdefault(tag, len(self._tags)) for tag in tags]])
        return len(self._lines) - 1

    def open(self, rows: Mapping[int, Opened], judges: Mapping[str, Judge]) -> None:
        """Gives rows, by position, their text. Each judge scores them again to give its reasons, under its title."""
        for position, opened in rows.items():
            self._details[position] = _detail(opened)
        for title, judge in judges.items():
            number = len(self._judges)
            self._judges.append(_outline(title, judge.bundle))
            cases = [case for opened in rows.values() for case in opened.row.cases()[:_MOST_RESPONSES]]
            explained = iter(judge.score_cases(cases, reasons=True))
            for position, opened in rows.items():
                counted = opened.result.sides if opened.result else ()
                for at, response in enumerate(self._details[position]["responses"]):
                    again = next(explained)
                    final = counted[at] if at < len(counted) else again
                    reading = _reading(number, final, again, is_alone=opened.row.shape == "single")
                    if judge.manifest.per_row:
                        reading["own"] = _criteria(again.own, judge.bundle) if again.own else []
                    response["readings"].append(reading)
                    if response["conversation"] and final.faults:
                        response["conversation"] = _conversation(opened.row, at, final.faults.values())

    def to_data(self) -> dict[str, Any]:
        return {
            "columns": [[visible(name, _CELL_CHARS), kind] for name, kind in (Column("id"), *self.columns)],
            "tags": [visible(tag, _CELL_CHARS) for tag in self._tags],
            "lines": self._lines,
            "details": self._details,
            "judges": self._judges,
        }

    @property
    def note(self) -> str:
        """What the list leaves out, if anything."""
        notes = [f"The first {len(self._lines):,} of {self.total:,} rows are listed."] * (self.total > len(self._lines))
        if len(self._details) < len(self._lines):
            notes.append(f"To keep this file small, {len(self._details):,} rows have their text; those come first.")
        return " ".join(notes)


def verdict_of(result: Result) -> str:
    if isinstance(result, Score) and result.status != "error":
        return "breaks a rule" if result.broken else result.verdict or "cannot tell"
    return result.verdict or result.status


def _detail(opened: Opened) -> dict[str, Any]:
    row, result = opened.row, opened.result
    texts = row.responses[:_MOST_RESPONSES]
    sides = {"single": ["Response"], "pair": ["A", "B"]}.get(row.shape) or [f"No. {n + 1}" for n in range(len(texts))]
    titles = [f"{side} · {name}" for side, name in zip(sides, opened.titles, strict=False)] or sides
    conversations = [_conversation(row, at) for at in range(len(texts))]
    prompt = "" if conversations and all(conversations) else row.prompt
    notes = [*opened.notes, ("Prompt", prompt), ("Context", row.context), ("Reference", row.reference)]
    notes += [("Variables", str(dict(row.vars)))] if row.vars else []
    if (trace := next(filter(None, row.traces), None)) and trace.expected_calls is not None:
        calls = (
            " ".join(json.dumps(part, ensure_ascii=False).strip('"') for part in each.values() if part)
            for each in trace.expected_calls
        )
        notes.append(("Expected calls", "\n".join(calls) or "none"))
    notes += [("Left out", f"{len(row.responses) - len(texts):,} more responses")] * (len(row.responses) > len(texts))
    notes += [("Errors", "\n".join(result.errors))] if result else []
    most = _RESPONSE_CHARS // max(2, len(texts))
    return {
        "notes": [[name, visible(text, _PROMPT_CHARS)] for name, text in notes if text],
        "responses": [
            {"title": visible(title, _CELL_CHARS), "text": visible(text, most), "conversation": lines, "readings": []}
            for title, text, lines in zip(titles, texts, conversations, strict=False)
        ],
    }


def _conversation(row: Row, at: int, faults: Iterable[str] = ()) -> list[dict[str, Any]]:
    room = _CONVERSATION_CHARS // min(len(row.responses), _MOST_RESPONSES)
    return conversation_of(row.cases()[at], room, faults) if row.traces else []


def _outline(title: str, bundle: Bundle) -> dict[str, Any]:
    return {"title": visible(title), "criteria": _criteria(bundle.manifest, bundle)}


def _criteria(manifest: Manifest, bundle: Bundle) -> list[dict[str, Any]]:
    return [
        {
            "id": visible(each.id),
            "text": visible(each.text),
            "programs": [[short_name(entry.file), anchor_of(bundle, entry.file)] for entry in each.programs],
        }
        for each in manifest.criteria
    ]


def _reading(judge: int, final: Score, again: Score, *, is_alone: bool) -> dict[str, Any]:
    """Criteria and programs are in the order of the judge's outline."""
    own = {reason.program for reason in again.reasons}
    return {
        "judge": judge,
        "score": _rounded(final.score),
        "status": final.status,
        "verdict": verdict_of(final) if is_alone else "",
        "criteria": [[_rounded(final.criteria.get(name)), _flag(final, name)] for name in again.criteria],
        "programs": [[_rounded(reason.score), visible(reason.text)] for reason in again.reasons],
        "models": [
            [visible(reason.program), visible(reason.text, _PROMPT_CHARS)]
            for reason in final.reasons
            if reason.program not in own
        ],
    }


def _flag(score: Score, criterion: str) -> str:
    flags = {"broken": score.broken, "unchecked": score.unchecked, "cannot tell": score.unscored}
    return next(
        (flag for flag, names in flags.items() if criterion in names),
        "does not apply" * (criterion in score.not_applicable),
    )


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(score, _DIGITS)
