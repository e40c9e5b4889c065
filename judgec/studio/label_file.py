"""The studio's labels on disk. Each line is a whole row, so `fit` and `eval` read the file as data."""

import json
from pathlib import Path
from typing import Any, Literal, NamedTuple

from judgec.evaluation.labels import Ratings, label_of
from judgec.evaluation.systems import SYSTEM_FIELDS
from judgec.spec.errors import JudgecError
from judgec.spec.files import write_text
from judgec.spec.rows import Row, Shape, row_key
from judgec.spec.traces import Trace

LABELS_FORMAT = 1

Drawn = Literal["informative", "random"]
# The lowest and highest rating of a single response.
Scale = tuple[int, int]
PASS_FAIL: Scale = (0, 1)

# Besides the row's text, these are kept for `eval` and `rank`.
_CARRIED = ("subset", *(name + side for name in SYSTEM_FIELDS["single"] for side in ("", "_a", "_b", "_1", "_2")))


# For one response, and for a pair.
_MESSAGES = (("messages",), ("messages_a", "messages_b"))


def _conversations(row: Row) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, trace in zip(_MESSAGES[row.shape == "pair"], row.traces, strict=False):
        if trace and trace.records_calls:
            fields = trace.to_record()
            record |= {key: fields.pop("messages"), **fields}
    return record


class Label(NamedTuple):
    row: Row
    ratings: Ratings
    drawn: Drawn
    # None for a pair.
    scale: Scale | None
    line: str


class LabelFile:
    """Every change replaces the file atomically, after taking in what anyone else has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._labels: dict[str, Label] = {}
        self._stamp: tuple[int, ...] | None = None

    @property
    def labels(self) -> dict[str, Label]:
        """By row key, oldest first."""
        if (stamp := self._current_stamp()) != self._stamp:
            lines = self.path.read_bytes().decode("utf-8-sig", "replace").split("\n") if stamp else []
            parsed = [self._parse(line.strip(), at) for at, line in enumerate(lines, start=1) if line.strip()]
            self._labels, self._stamp = {row_key(label.row): label for label in parsed}, stamp
        return self._labels

    def put(self, row: Row, value: str | int, drawn: Drawn, scale: Scale | None) -> None:
        """`value` is a, b or tie for a pair, and a rating on `scale` for one response."""
        record: dict[str, Any] = {"id": row.id, "prompt": row.prompt}
        record |= zip(("response_a", "response_b") if scale is None else ("response",), row.responses, strict=True)
        record |= {name: given for name in ("reference", "context", "vars") if (given := getattr(row, name))}
        record |= _conversations(row)
        record |= {name: given for name in _CARRIED if isinstance(given := row.get(name), str)}
        # `winner` and `score` repeat the label under the names that --labels-from looks for.
        if scale is None:
            record |= {"label": value, "winner": value}
        else:
            word = ("pass" if value else "fail") if scale == PASS_FAIL else value
            record |= {"label": word, "score": value, "scale": scale}
        line = json.dumps(record | {"drawn": drawn, "format": LABELS_FORMAT}, ensure_ascii=False, default=str)
        self._write({**self._without(row_key(row)), row_key(row): self._parse(line, len(self.labels) + 1)})

    def remove(self, key: str) -> None:
        self._write(self._without(key))

    def _without(self, key: str) -> dict[str, Label]:
        return {other: label for other, label in self.labels.items() if other != key}

    def _write(self, labels: dict[str, Label]) -> None:
        write_text(self.path.resolve(), "".join(f"{label.line}\n" for label in labels.values()))
        self._labels, self._stamp = labels, self._current_stamp()

    def _current_stamp(self) -> tuple[int, ...] | None:
        if not self.path.exists():
            return None
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _parse(self, line: str, number: int) -> Label:
        try:
            record = json.loads(line)
            if record["format"] > LABELS_FORMAT:
                raise JudgecError(f"{self.path} was written by a newer judgec.", "Upgrade judgec.")
            scale = (int(record["scale"][0]), int(record["scale"][1])) if "response" in record else None
            responses = (record["response"],) if scale else (record["response_a"], record["response_b"])
            traces = tuple(Trace.from_record({**record, "messages": record.get(key)}) for key in _MESSAGES[not scale])
            prompt, reference, context = (record.get(name, "") for name in ("prompt", "reference", "context"))
            shape: Shape = "single" if scale else "pair"
            variables = dict(record.get("vars", {})) or None
            row = Row(record["id"], shape, prompt, responses, reference, context, variables, fields=record)
            row.traces = traces if any(traces) else ()
            are_texts = all(isinstance(text, str) for text in (prompt, reference, context, *responses))
            if (
                are_texts
                and record["drawn"] in ("informative", "random")
                and (given := label_of(row, record["label"], "label"))
            ):
                return Label(row, given.ratings, record["drawn"], scale, line)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass
        raise JudgecError(
            f"{self.path}, line {number}, is not a label from the studio.",
            "Mend or remove that line, or name another file with -o. The file has not been changed.",
        )
