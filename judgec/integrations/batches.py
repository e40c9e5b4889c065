"""A judge as a function over batches, for Ray Data's `map_batches` and Hugging Face's `Dataset.map`."""

from collections.abc import Mapping
from typing import Any

import pyarrow

from judgec.data import read_rows
from judgec.data.values import plain_value
from judgec.integrations.hosting import JudgeLike, as_judge

_TEXTS = pyarrow.list_(pyarrow.string())


class JudgeBatch:
    """Adds the result's fields to each row, as `judge_status`, `judge_score` and so on.

    The judge is pickled with its programs, so workers need no shared folder; each starts its own sandbox.
    Columns have fixed types, even in a batch where every score is null.
    """

    def __init__(self, judge: JudgeLike, *, mapping: Mapping[str, str] | None = None, prefix: str = "judge_") -> None:
        self.judge, self.mapping, self.prefix = as_judge(judge), dict(mapping or {}), prefix

    def __call__(self, batch: Any) -> pyarrow.Table:
        table = _as_table(batch)
        if not table.num_rows:
            return table
        rows = read_rows(table, mapping=self.mapping)
        judged = list(self.judge.run(rows))
        results = [result.to_dict() for _, result in judged]
        shapes: set[str] = {rows.shape, *(row.shape for row, _ in judged)}
        shapes |= {shape for shape, column in _MARKS.items() if column in table.column_names and not self.mapping}
        for name, kind in self._types(shapes).items():
            column = f"{self.prefix}{name}"
            table = table.drop_columns([column] if column in table.column_names else [])
            table = table.append_column(column, pyarrow.array([result.get(name) for result in results], kind))
        return table

    def _types(self, shapes: set[str]) -> dict[str, Any]:
        number = pyarrow.float64()
        criteria = pyarrow.struct([(criterion.id, number) for criterion in self.judge.manifest.criteria])
        by_shape = {
            "single": {
                "score": number,
                "criteria": criteria,
                "coverage": number,
                "broken": _TEXTS,
                "passed": pyarrow.bool_(),
                "p_pass": number,
            },
            "pair": {"winner": pyarrow.string(), "p_a": number, "score_a": number, "score_b": number},
            "group": {"scores": pyarrow.list_(number)},
        }
        if self.judge.manifest.per_row:
            by_shape["single"] |= {"criteria": pyarrow.map_(pyarrow.string(), number), "items": _TEXTS}
        own = {name: kind for shape, kinds in by_shape.items() if shape in shapes for name, kind in kinds.items()}
        return {"status": pyarrow.string(), **own, **dict.fromkeys(("unchecked", "errors", "unscored", "why"), _TEXTS)}


# A table that mixes shapes gets the columns of each, whichever its batch begins with.
_MARKS = {"single": "response", "pair": "response_a", "group": "responses"}


def _as_table(batch: Any) -> pyarrow.Table:
    batch = getattr(batch, "pa_table", batch)
    if isinstance(batch, pyarrow.Table):
        return batch
    if hasattr(batch, "itertuples"):
        return pyarrow.Table.from_pandas(batch, preserve_index=False)
    return pyarrow.table({name: _as_array(column) for name, column in batch.items()})


def _as_array(column: Any) -> Any:
    is_flat = getattr(column, "ndim", None) == 1 and column.dtype != object
    return pyarrow.array(column if is_flat else plain_value(column))
