"""Rows with their labels. Every fit, evaluation and split goes through this."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from judgec.evaluation.labels import Label, field_of, label_of
from judgec.evaluation.recorded import Results, name_of, results_by_id
from judgec.spec.bundle import Bundle, fingerprint
from judgec.spec.errors import JudgecError, warn
from judgec.spec.folder import slug
from judgec.spec.manifest import Criterion
from judgec.spec.rows import Row, row_key
from judgec.stats.basics import Floats, Ints, group_numbers
from judgec.stats.splitting import deal

PEOPLE, SOME_MODEL = "people", "an LLM"
Positions = Sequence[int] | Ints | NDArray[np.bool_]
_USUAL_FIELDS = ("label", "rating", "ratings", "human_score", "passed", "pass", "score")
_NAMES_A_MODEL = re.compile(r"(?i)(?<![a-z])(llm|gpt|chatgpt|claude|gemini|llama|qwen|mistral|judge|teacher|recorded)")


def group_key(row: Row) -> str:
    """What rows must not share between fitting and scoring: the prompt with its context and variables, or failing
    all three the responses."""
    variables = json.dumps(dict(row.vars), sort_keys=True, default=str) if row.vars else ""
    return fingerprint("\0".join(filter(None, (row.prompt, row.context, variables))) or _responses(row))


def was_fitted_on(bundle: Bundle, row: Row) -> bool:
    """Judges of format 1 know their rows by the prompt alone."""
    return not bundle.fitted_on.isdisjoint((group_key(row), fingerprint(row.prompt or _responses(row))))


def _responses(row: Row) -> str:
    return "\n".join(sorted(row.responses))


@dataclass(frozen=True)
class LabelledSet:
    """Arrays "by response" hold the responses of all the rows, one row after another."""

    rows: tuple[Row, ...]
    # None for a row without one.
    labels: tuple[Label | None, ...]
    # The field or file that they came from.
    source: str = ""
    # PEOPLE, or the model or judge that gave them; "" when the data does not say.
    labeller: str = ""

    @classmethod
    def read(cls, rows: Iterable[Row], target: str | None = None, labels_from: Results | None = None) -> Self:
        """`target` is a field's plain or dotted name: in the rows, or in the results given as `labels_from`."""
        kept = tuple(rows)
        if labels_from is not None:
            return cls._joined(kept, results_by_id(labels_from), name_of(labels_from), target)
        unpaired = [row for row in kept if row.shape != "pair" and not row.problem]
        usual = (name for name in _USUAL_FIELDS if any(field_of(row, name) not in (None, "") for row in unpaired))
        field = target or next(usual, "")

        def label(row: Row) -> Label | None:
            if row.shape == "pair" and (not target or target == row.label_column):
                return label_of(row, row.label, "label")
            return label_of(row, field and field_of(row, field), field, by_quality=field_of(row, "criteria"))

        labels = tuple(map(label, kept))
        source = field or "label" * any(labels)
        labeller = _labeller([row.fields for row in kept if "drawn" in row.fields])
        return cls(kept, labels, source, labeller or SOME_MODEL * bool(_NAMES_A_MODEL.search(source)))

    @classmethod
    def _joined(
        cls, rows: tuple[Row, ...], records: Mapping[str, Mapping[str, Any]], name: str, target: str | None
    ) -> Self:
        has_verdicts = {True, False} <= {record.get("passed") for record in records.values()}
        usual = {"single": "passed" if has_verdicts else "score", "pair": "winner", "group": "scores"}

        def label(row: Row) -> Label | None:
            record, field = Row(row.id, row.shape, fields=records.get(str(row.id), {})), target or usual[row.shape]
            return label_of(row, record.get(field), field, by_quality=None if target else record.get("criteria"))

        deciders = Counter(record.get("decided_by") == "programs" for record in records.values())
        if len(deciders) == 2 and not target:
            warn(
                f"Programs, and not the model, decided {deciders[True]:,} of the {len(records):,} rows in {name}. "
                "Agreement with those labels flatters the same programs; `judgec ask` gives the model's own."
            )
        source = f"{target} in {name}" if target else name
        return cls(rows, tuple(map(label, rows)), source, _labeller(list(records.values())))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def whose(self) -> str:
        """Who gave the labels, and so what agreement with them means."""
        return whose_labels(self.source, self.labeller)

    @cached_property
    def is_labelled(self) -> NDArray[np.bool_]:
        return np.array([label is not None for label in self.labels], dtype=bool)

    @cached_property
    def is_compared(self) -> bool:
        """Whether the labels set responses against each other. Lone responses beside them are then not measured."""
        return any(label and row.shape != "single" for row, label in zip(self.rows, self.labels, strict=True))

    @cached_property
    def is_pass_fail(self) -> bool:
        return not self.is_compared and set(self.ratings[~np.isnan(self.ratings)].tolist()) == {0.0, 1.0}

    @cached_property
    def keys(self) -> list[str]:
        return list(map(group_key, self.rows))

    @cached_property
    def groups(self) -> Ints:
        return group_numbers(self.keys)

    @cached_property
    def owner(self) -> Ints:
        """By response, the position of its row."""
        return np.repeat(np.arange(len(self)), [len(row.responses) for row in self.rows])

    @cached_property
    def starts(self) -> Ints:
        """By row, the position of its first response."""
        return np.searchsorted(self.owner, np.arange(len(self)))

    @cached_property
    def is_lone(self) -> NDArray[np.bool_]:
        """By response, whether its row has no other."""
        return np.array([row.shape == "single" for row in self.rows], dtype=bool)[self.owner]

    @cached_property
    def lengths(self) -> Floats:
        return np.array([len(text) for row in self.rows for text in row.responses], dtype=float)

    @cached_property
    def ratings(self) -> Floats:
        """By response; NaN without a label."""
        pairs = zip(self.rows, self.labels, strict=True)
        by_row = (label.ratings if label else [None] * len(row.responses) for row, label in pairs)
        return np.array([rating for ratings in by_row for rating in ratings], dtype=float)

    @cached_property
    def couples(self) -> Ints:
        """The positions of every two responses that share a row."""
        spans = (range(start, start + len(row.responses)) for start, row in zip(self.starts, self.rows, strict=True))
        return np.array([each for span in spans for each in combinations(span, 2)], dtype=np.intp).reshape(-1, 2)

    @cached_property
    def qualities(self) -> list[str]:
        return list(dict.fromkeys(name for label in self.labels if label for name in label.by_quality))

    def quality_of(self, criterion: Criterion) -> str | None:
        """The name under which this criterion has labels of its own."""
        names = {criterion.id, slug(criterion.text)}
        return next((name for name in self.qualities if name in names or slug(name) in names), None)

    def on(self, quality: str) -> Self:
        """The same rows, with the labels of one quality as their own."""
        labels = (
            Label((label.by_quality[quality],), votes={"": label.votes.get(quality, ())}, reason=label.reason)
            if label and quality in label.by_quality
            else None
            for label in self.labels
        )
        return replace(self, labels=tuple(labels))

    def subset(self, chosen: Positions) -> Self:
        positions = np.arange(len(self))[chosen].tolist()
        rows, labels = (self.rows[at] for at in positions), (self.labels[at] for at in positions)
        return replace(self, rows=tuple(rows), labels=tuple(labels))

    def without_labels(self, hidden: Iterable[bool]) -> Self:
        return replace(
            self, labels=tuple(None if is_hidden else own for own, is_hidden in zip(self.labels, hidden, strict=True))
        )

    def split(self, *shares: float) -> Ints:
        """The part of each row. No group is divided, and passes and failures are spread evenly."""
        strata = None
        if self.is_pass_fail:
            strata = np.array([label.ratings[0] if label else 0.5 for label in self.labels])
        return deal(self.keys, shares, strata)


def whose_labels(source: str, labeller: str) -> str:
    if labeller == PEOPLE:
        return f"The labels in “{source}” are people's."
    if labeller:
        return f"The labels in “{source}” are from {labeller}: agreement with it is not agreement with people."
    return f"The labels are the data's “{source}”. If an LLM gave them, this is agreement with it, not with people."


def _labeller(records: Sequence[Mapping[str, Any]]) -> str:
    if models := sorted({str(each["model"]) for each in records if each.get("decided_by") and each.get("model")}):
        return f"the LLM {' and '.join(models)}"
    if judges := sorted({str(each["judge"]) for each in records if each.get("judge_hash")}):
        return f"the judge {' and '.join(judges)}"
    return PEOPLE * any(each.get("drawn") in ("random", "informative") for each in records)


def spread_sample(rows: Iterable[Row], size: int) -> dict[int, Row]:
    """Readable rows by their positions: one of every group before a second of any. Their order plays no role."""
    if size < 1:
        raise JudgecError(f"--sample is {size}.", "Give 1 or more.")
    turns, ranked = Counter[str](), []
    for own, at, row in sorted((row_key(row), at, row) for at, row in enumerate(rows) if not row.problem):
        turns[key := group_key(row)] += 1
        ranked.append((turns[key], key, own, at, row))
    return dict(sorted(each[-2:] for each in sorted(ranked)[:size]))
