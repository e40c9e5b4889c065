"""The one way in for rows."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from judgec.data.labels import parse_meanings
from judgec.data.records import find_parts
from judgec.data.source import RecordRows, RowSource
from judgec.spec.errors import JudgecError


def read_rows(
    source: Any,
    *,
    mapping: Mapping[str, str] | None = None,
    labels: Mapping[Any, str] | None = None,
    strict_labels: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    versus: Any = None,
    pair_by: str | None = None,
    prompts: Any = None,
    turns: str = "last",
) -> RowSource:
    """Stream rows from a file, "-", a folder or pattern of shards, dicts, a data frame or a Hugging Face data set.

    A source with no recognisable shape raises JudgecError at once. A bad row comes with its `problem` set.

    Args:
        mapping: Role to column, such as {"response": "model_answer"}. A column may be a dotted path.
        labels: What each label means, such as {1: "a", 2: "b", 0: "tie"}. Numbers are never guessed.
        strict_labels: Raise on a label of unknown meaning, where the default warns and leaves the row unlabelled.
        sheet: The sheet of a workbook.
        encoding: The encoding of a text file, where the detected one is wrong.
        versus: A second source of single responses, which becomes side b of each pair.
        pair_by: "id" or "prompt". By default, ids if both sources have them.
        prompts: A source of prompts for outputs that carry only an id.
        turns: "all" judges every assistant turn of a conversation, and "last" only the last.
    """
    if turns not in ("last", "all"):
        raise JudgecError(f"--turns is {turns!r}.", "Give last or all.")

    def open_one(one: Any, roles: Mapping[str, str], *, prompts_suffice: bool = False) -> RecordRows:
        parts = find_parts(one, sheet=sheet, encoding=encoding)
        name = str(one) if isinstance(one, str | PathLike) and str(one) != "-" else parts[0].name
        meanings = parse_meanings(labels or {})
        return RecordRows(
            name,
            parts,
            roles,
            meanings,
            strict_labels=strict_labels,
            prompts_suffice=prompts_suffice,
            every_turn=turns == "all",
        )

    first = open_one(source, mapping or {})
    if versus is None and prompts is None:
        return first
    from judgec.data.pairing import PairedRows, PromptedRows, choose_key

    rows: RowSource = first
    if versus is not None:
        second = open_one(versus, mapping or {})
        rows = PairedRows(first, second, choose_key(first, second, pair_by))
    return rows if prompts is None else PromptedRows(rows, open_one(prompts, {}, prompts_suffice=True))
