import csv
import os

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.data import open_results, read_results
from judgec.spec.errors import JudgecError
from judgec.spec.results import Comparison, Ranking, Reason, Score, result_row

STAMP = {"judge": "tone", "judge_hash": "0012e4"}
GOOD = Score("ok", 0.25, {"short": 0.25, "a.b": None}, 0.5, reasons=(Reason("short", "p", 0.25, "=1+1\r\nlong"),))
ROWS = [
    result_row("=cmd()", GOOD, STAMP),
    result_row("7", Score("error", None, {}, 0.0, errors=("grep x | wc -l",)), STAMP),
    result_row(7, Comparison("ok", "a", 0.9, GOOD, GOOD), STAMP),
    result_row("\ud83d", Ranking("ok", (GOOD, Score("abstain", None, {}, 0.0))), STAMP),
]
SUFFIXES = ["jsonl", "jsonl.gz", "json", "csv", "tsv", "csv.gz", "parquet"]


def write(path, rows, inputs=()):
    with open_results(path, inputs=inputs) as writer:
        for row in rows:
            writer.write(row)
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("rows", [ROWS, ROWS[:1], []])
def test_rows_come_back_and_the_bytes_repeat(suffix, rows, tmp_path):
    first, second = (write(tmp_path / f"{name}.{suffix}", rows) for name in "ab")
    assert list(read_results(first)) == rows
    assert first.read_bytes() == second.read_bytes()


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
TEXTS = st.text(st.sampled_from("'=-@ 1.,e\"[]\r\n\t\0a\ufeff"), max_size=5)
VALUES = st.recursive(SCALARS | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=4)


@given(st.lists(st.dictionaries(st.sampled_from(["id", "score", "note"]), VALUES), min_size=1, max_size=4))
def test_any_value_comes_back(tmp_path_factory, rows):
    rows = [{"status": "ok", **row} for row in rows]
    folder = tmp_path_factory.mktemp("any")
    for suffix in ("csv", "parquet"):
        assert list(read_results(write(folder / f"a.{suffix}", rows))) == rows


def test_no_cell_is_a_formula(tmp_path):
    rows = [{"id": text, "=head": -1.5} for text in ("=1+1", "+1", "-2+3", "@SUM(A1)", "\t1", " =1")]
    with write(tmp_path / "a.csv", rows).open(encoding="utf-8-sig", newline="") as stream:
        header, *lines = csv.reader(stream)
    assert header == ["id", "'=head"]
    assert lines == [[f"'{row['id']}", "-1.5"] for row in rows]


def test_parquet_columns_have_their_own_types(tmp_path):
    table = pyarrow.parquet.read_table(write(tmp_path / "a.parquet", ROWS[:1]))
    assert table["criteria.short"].to_pylist() == [0.25]
    assert table["reasons"].to_pylist()[0][0]["program"] == "p"
    assert "exact" not in table.column_names


def test_an_input_is_never_overwritten(tmp_path):
    data = tmp_path / "data.jsonl"
    data.write_text("precious")
    (tmp_path / "soft.jsonl").symlink_to(data)
    os.link(data, tmp_path / "hard.jsonl")
    for name in ("data.jsonl", "soft.jsonl", "hard.jsonl"):
        with pytest.raises(JudgecError, match="overwrite an input"):
            write(tmp_path / name, ROWS, [data])
    assert data.read_text() == "precious"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failed_run_leaves_the_old_file(suffix, tmp_path):
    path = write(tmp_path / f"a.{suffix}", ROWS)
    with pytest.raises(ZeroDivisionError):
        write(path, ({"id": 1 / each} for each in (1, 0)))
    assert list(tmp_path.iterdir()) == [path]
    assert list(read_results(path)) == ROWS


@pytest.mark.parametrize(("line", "message"), [('{"id": 2, "sta', "line 2"), ('{"format": 99}', "newer judgec")])
def test_unreadable_results_stop_the_reading(line, message, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": 1}\n' + line)
    with pytest.raises(JudgecError, match=message):
        list(read_results(tmp_path / "a.jsonl"))
