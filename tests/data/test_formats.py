"""The same rows, saved in the ways that people save them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
import tracemalloc
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.data import MAX_ROW_CHARACTERS, read_rows
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.files import encoding_of, read_text

RECORDS = [
    {"id": 1, "prompt": "Où est le café?", "response": 'She said "here", then\nleft; it’s true.', "rating": 3.5},
    {"id": 2, "prompt": "Which value is empty?", "response": "None", "rating": 1.25},
    {"id": 3, "prompt": "Symbol of sodium?", "response": "NA", "rating": 4.5},
    {"id": 4, "prompt": "Say nothing.", "response": "", "rating": 2.5},
    {"id": 5, "prompt": "Reply in JSON.", "response": '{"a":  1.50}', "rating": 5.5},
]
EXPECTED = [(each["id"], each["prompt"], (each["response"],), each["rating"], None) for each in RECORDS]
JSONL = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in RECORDS)
COLUMNS = {key: [each[key] for each in RECORDS] for key in RECORDS[0]}


def seen(source, **options):
    return [(r.id, r.prompt, r.responses, r.get("rating"), r.problem) for r in read_rows(source, **options)]


def table(records=RECORDS, header=None, **options):
    text = io.StringIO()
    writer = csv.writer(text, **{"lineterminator": "\n", **options})
    writer.writerows([header or list(records[0]), *(each.values() for each in records)])
    return text.getvalue()


def parquet():
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), stream)
    return stream.getvalue()


def arrow(new_writer):
    stream, rows = io.BytesIO(), pyarrow.Table.from_pylist(RECORDS)
    with new_writer(stream, rows.schema) as writer:
        writer.write_table(rows, 2)
    return stream.getvalue()


def zipped(content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("rows"), content)
        archive.writestr(zipfile.ZipInfo("__MACOSX/._rows"), "")
    return stream.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(content, name="rows"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


SAVED = {
    "jsonl": JSONL,
    "jsonl from Windows": "\ufeff" + JSONL.replace("\n", "\r\n"),
    "jsonl from PowerShell": JSONL.encode("utf-16"),
    "jsonl with blank lines and no last line end": JSONL.replace("\n", "\n \n").rstrip(),
    "jsonl joined badly": JSONL.replace("\n", "", 1).replace("\n", "\n\ufeff", 1),
    "jsonl with commas": JSONL.replace("\n", ",\n"),
    "jsonl pasted from a chat": f"```json\n{JSONL}```\n",
    "gzip": gzip.compress(JSONL.encode()),
    "bzip2": bz2.compress(JSONL.encode()),
    "xz": lzma.compress(JSONL.encode()),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2),
    "array pasted from a chat": f"```json\n{json.dumps(RECORDS, indent=2)}\n```",
    "array of lines": "[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]",
    "output of jq": "\n".join(json.dumps(each, indent=2) for each in RECORDS),
    "wrapped": json.dumps({"version": 2, "data": RECORDS}, indent=1),
    "lists of columns": json.dumps(COLUMNS),
    "pandas columns": json.dumps({key: dict(enumerate(values)) for key, values in COLUMNS.items()}),
    "pandas index": json.dumps(dict(enumerate(RECORDS))),
    "pandas split": json.dumps({"columns": list(COLUMNS), "data": [list(each.values()) for each in RECORDS]}),
    "csv": table(),
    "csv from Excel": "\ufeff" + table().replace("\n", "\r\n"),
    "csv from an old Mac": table().replace("\n", "\r"),
    "tsv": table(delimiter="\t"),
    "Excel's Unicode text": table(delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": table().encode("utf-16-le"),
    "semicolons and decimal commas": table(
        [{**each, "rating": str(each["rating"]).replace(".", ",")} for each in RECORDS], delimiter=";"
    ),
    "declared separator": "sep=|\n" + table(delimiter="|"),
    "title rows": "Response review, March\n,,,\nPrompt\n" + table(),
    "header case": table(header=["ID", " Prompt ", "RESPONSE", "Rating"]),
    "empty rows and a total": table() + ",,,\n\nTotal,,,17.25\n",
    "ids turned into floats": table([{**each, "id": float(each["id"])} for each in RECORDS]),
    "two files joined": table(RECORDS[:2]) + "\ufeff" + table(RECORDS[2:]),
    "gzipped csv": gzip.compress(table().encode()),
    "parquet": parquet(),
    "zipped parquet": zipped(parquet()),
    "zipped csv": zipped(table()),
    "zstandard": pyarrow.compress(JSONL.encode(), "zstd", asbytes=True),
    "feather": arrow(pyarrow.ipc.new_file),
    "arrow stream": arrow(pyarrow.ipc.new_stream),
    "jsonl with a comma before the brace": JSONL.replace("}\n", ",}\n"),
    "array with a comma before the brace": json.dumps(RECORDS, indent=1).replace("\n }", ",\n }"),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_rows(form, save):
    assert seen(save(SAVED[form])) == EXPECTED


@pytest.mark.parametrize("form", ["jsonl", "csv from Excel", "gzip", "parquet"])
def test_standard_input_is_read_once(form, save, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(save(SAVED[form]).read_bytes())))
    rows = read_rows("-")
    assert [row.responses for row in rows] == [each[2] for each in EXPECTED]
    with pytest.raises(JudgecError, match="twice"):
        iter(rows)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "It’s a “café” – naïve, I know."),
        ("mac-roman", "Le café est fermé, désolé."),
        ("cp1252", "Add ½ cup."),
        ("cp1252", "È già qui, però."),
        ("cp1250", "Dzisiaj pada deszcz, więc zostajemy w domu i czytamy książki."),
        ("cp1251", "Сегодня идёт дождь, поэтому мы остаёмся дома и читаем книги."),
        ("gb18030", "今天下雨，我们在家里看书。明天天气好的话，我们再去公园散步。"),
        ("cp932", "今日は雨が降っているので、家で本を読みます。明日は公園へ行きましょう。"),
    ],
)
@pytest.mark.parametrize("plain_rows", [1, 9000])
def test_a_legacy_encoding_is_read_and_named(encoding, text, plain_rows, save):
    path = save(
        table([{"prompt": "Ask", "response": each} for each in ["Plain"] * plain_rows + [text]]).encode(encoding)
    )
    with pytest.warns(JudgecWarning, match=f"read as {encoding}"):
        assert list(read_rows(path))[-1].responses == (text,)
    assert list(read_rows(path, encoding=encoding))[-1].responses == (text,)


def test_a_stray_byte_far_into_utf8_spoils_only_its_row(save):
    rows = list(read_rows(save('{"response": "été"}\n'.encode() * 9000 + b'{"response": "\xff"}\n')))
    assert (rows[-2].responses, "Save it as UTF-8" in rows[-1].problem) == (("été",), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_small_files_are_decoded_as_rows_are(encoding, save):
    assert read_text(save("- Says “café”\r\n- Is brief\r\n".encode(encoding))) == "- Says “café”\n- Is brief\n"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_utf8_is_never_taken_for_anything_else(text):
    assert f"a{text}".encode().decode(encoding_of(f"a{text}".encode())) == f"a{text}"


def test_bad_lines_are_numbered_and_the_rest_go_on(save):
    lines = [b'{"response": ', '{"response": "été"}'.encode(), b"[1]", b'{"id": "x", "response": null}']
    lines += [b'{"answer": "42"}', b'{"response": "\xff"}', b'{"response": NaN}', b'{"response": "last"}']
    rows = list(read_rows(save(b"\n".join(lines), "rows.jsonl")))
    assert [row.id for row in rows] == [1, 2, 3, "x", 5, 6, 7, 8]
    assert [row.responses for row in rows if not row.problem] == [("été",), ("last",)]
    assert all(f"rows.jsonl, line {line}:" in rows[line - 1].problem for line in (1, 3, 4, 5, 6, 7))


def test_a_bad_item_of_an_array_spoils_only_itself(save):
    rows = list(read_rows(save('[\n {"response": "a"},\n {"response": oops},\n {"response": "c"},\n {"resp')))
    assert [row.responses for row in rows] == [("a",), (), ("c",), ()]
    assert "line 3" in rows[1].problem


@pytest.mark.parametrize("bad", ['2,Q,"never closed,x', "2,Q,one, two,x", "2,Q,first line\nsecond line,x", "2,Q"])
def test_a_malformed_csv_row_is_never_misread(bad, save):
    rows = list(read_rows(save(f'id,prompt,response,note\n1,Q,"a\nb",x\n{bad}\n3,Q,"c",x\n')))
    assert [row.responses for row in rows] == [("a\nb",), (), ("c",)]
    assert "line 4" in rows[1].problem


def test_quotes_from_writers_that_do_not_double_them(save):
    assert seen(save('prompt\tresponse\nQ\t"Hi," she said\n'))[0][2] == ('"Hi," she said',)
    assert seen(save('prompt,response\nQ,"a \\"b\\", c"\n'))[0][2] == ('a "b", c',)


def test_a_very_long_cell(save):
    text = "word, " * 200_000
    assert seen(save(table([{"prompt": "Q", "response": text}])))[0][2] == (text,)


@pytest.mark.parametrize("piece", ["word, ", "a,b\n", 'a ""b""\n'])
def test_a_cell_past_the_limit_is_one_error_row(piece, save):
    cell = piece * (MAX_ROW_CHARACTERS // len(piece.replace('""', '"')) + 9000)
    rows = list(read_rows(save(f'prompt,response\nQ,first\nQ,"{cell}"\nQ,"la\nst"\nQ,a,b\n')))
    assert [row.responses for row in rows] == [("first",), (), ("la\nst",), ()]
    assert "line 3: The row is longer than" in rows[1].problem
    assert f"line {cell.count(chr(10)) + 6}:" in rows[3].problem


def test_a_cell_of_many_lines_and_a_stray_quote_before_many_rows(save):
    text = 'a "b"\n' * 30_000
    content = table([{"prompt": "Q", "response": text}]) + 'Q,"stray\n' + "Q,x\n" * 20_000
    rows = list(read_rows(save(content)))
    assert [row.responses for row in rows] == [(text,), (), *[("x",)] * 20_000]
    assert "line 30003:" in rows[1].problem


def test_rows_past_the_limits_are_refused_and_the_rest_go_on(save):
    long = json.dumps({"response": "x" * MAX_ROW_CHARACTERS})
    deep = ['{"response": "r", "vars": {"v": ' + "[" * depth + "]" * depth + "}}" for depth in (150, 100_000)]
    rows = list(read_rows(save("\n".join([long, *deep, '{"response": "fine"}']))))
    assert "longer than" in rows[0].problem
    assert all("100 levels" in row.problem for row in rows[1:3])
    assert rows[3].responses == ("fine",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no rows"),
        (b"prompt,response\n", "has no rows"),
        (b"prompt,response,Response\nq,a,b\n", "two columns"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a file of rows"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"PK\x03\x04 cut", "not a workbook"),
        (SAVED["gzip"][:-20], "cut short"),
        (SAVED["xz"][:30] + bytes(200), "damaged"),
        (SAVED["zstandard"][:-20], "Cannot read"),
        (SAVED["feather"][:-20], "damaged"),
        (zipped(JSONL * 500).replace(b"sodium", b"SODIUM", 1), "damaged"),
        (SAVED["parquet"][:-20], "not a whole Parquet file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(content, message, save):
    with pytest.raises(JudgecError, match=message):
        list(read_rows(save(content)))


def test_shards_are_read_in_natural_order(tmp_path, save):
    for name in ("part-10", "part-2", "_SUCCESS", ".hidden"):
        save(json.dumps({"response": name}), f"{name}.jsonl")
    for source in (tmp_path, tmp_path / "part-*.jsonl"):
        assert [(row.id, *row.responses) for row in read_rows(source)] == [(1, "part-2"), (2, "part-10")]


def test_rows_that_python_printed(save):
    assert seen(save("".join(f"{each}\n" for each in RECORDS), "rows.jsonl")) == EXPECTED


def test_a_markdown_table(save):
    text = "# Replies\n\n| Prompt | Response |\n|:--|---|\n| List? | a \\| b<br>c |\n| Rule? | --- |\n\nThat is all.\n"
    assert [(row.prompt, *row.responses) for row in read_rows(save(text))] == [("List?", "a | b\nc"), ("Rule?", "---")]


def test_frames_and_data_sets(tmp_path):
    pandas, datasets = pytest.importorskip("pandas"), pytest.importorskip("datasets")
    frame = pandas.DataFrame(RECORDS)
    data_set = datasets.Dataset.from_list(RECORDS)
    data_set.save_to_disk(tmp_path / "saved")
    assert seen(tmp_path / "saved") == EXPECTED
    for source in (RECORDS, COLUMNS, frame, frame.set_index("id"), data_set, data_set.with_format("pandas")):
        assert seen(source) == EXPECTED
        assert read_rows(source).total == len(RECORDS)
    gaps = pandas.DataFrame({"id": [1, None], "response": ["a", None]})
    assert [(row.id, bool(row.problem)) for row in read_rows(gaps)] == [(1, False), (2, True)]


def test_lists_that_went_through_numpy_and_csv(tmp_path):
    pandas = pytest.importorskip("pandas")
    chat = [{"role": "user", "content": "It's?"}, {"role": "assistant", "content": "Yes"}]
    pandas.DataFrame([{"messages": chat, "contexts": ["grep x | wc -l", "two"]}]).to_parquet(tmp_path / "a.parquet")
    frame = pandas.read_parquet(tmp_path / "a.parquet")
    frame.to_csv(tmp_path / "a.csv")
    for source in (frame, tmp_path / "a.csv"):
        (row,) = read_rows(source)
        assert (row.prompt, row.responses, row.context) == ("It's?", ("Yes",), "grep x | wc -l\n\ntwo")


def workbook(path, **sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_with_notes_a_title_and_a_margin(tmp_path):
    rows = [[], [None, "Review"], [None, *COLUMNS], *([None, *each.values()] for each in RECORDS)]
    workbook(tmp_path / "a.xlsx", notes=[["Read me first"]], rows=rows)
    assert seen(tmp_path / "a.xlsx") == EXPECTED


def test_several_sheets_need_a_choice(tmp_path):
    workbook(
        tmp_path / "a.xlsx", old=[["prompt", "response"], ["q", 4]], new=[["prompt", "response"], ["q", 0.1 + 0.2]]
    )
    with pytest.raises(JudgecError, match="`sheet` one of: old, new"):
        read_rows(tmp_path / "a.xlsx")
    assert [seen(tmp_path / "a.xlsx", sheet=name)[0][2] for name in ("old", "New")] == [("4",), ("0.3",)]


def test_percentages_and_money_keep_their_units(tmp_path):
    shown = [
        (0.07, "0%", "7%"),
        (1200.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "$1,200.50"),
        (-3, "0.00\\ [$€-407]", "-3.00 €"),
        (0.125, "$0.00", "$0.125"),
        (2.5, "[$-409]0.0", "2.5"),
    ]
    book = workbook(tmp_path / "a.xlsx", rows=[["response", "rating"], *([number, 0.07] for number, _, _ in shown)])
    for (response, rating), (_, code, _) in zip(book["rows"].iter_rows(2), shown, strict=True):
        response.number_format, rating.number_format = code, "0%"
    book.save(tmp_path / "a.xlsx")
    assert [row[2:4] for row in seen(tmp_path / "a.xlsx")] == [((text,), 0.07) for _, _, text in shown]


def test_merged_erroneous_and_cut_cells(tmp_path):
    rows = [
        ["prompt", "response"],
        ["Shared", "a"],
        [None, "b"],
        ["q", "#NAME?"],
        ["q", "=SUM(A1)"],
        ["q", "x" * 32767],
    ]
    book = workbook(tmp_path / "a.xlsx", rows=[[], *([None, *row] for row in rows)])
    book["rows"].merge_cells("B3:B4")
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(JudgecWarning, match="row 7.*probably cut"):
        read = list(read_rows(tmp_path / "a.xlsx"))
    assert [row.prompt for row in read[:2]] == ["Shared", "Shared"]
    assert [bool(row.problem) for row in read] == [False, False, True, True, False]


@pytest.mark.parametrize("form", ["jsonl", "array", "csv"])
def test_memory_does_not_grow_with_the_file(form, save):
    records = [{"prompt": "q", "response": "x" * 4000}] * 2000
    content = {"jsonl": "\n".join(map(json.dumps, records)), "array": json.dumps(records), "csv": table(records)}[form]
    path = save(content)
    tracemalloc.start()
    count = sum(1 for _ in read_rows(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < len(content) / 4


def test_jsonl_needs_no_heavy_library(save):
    code = "import sys, judgec.data; list(judgec.data.read_rows(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, save(JSONL)], capture_output=True, text=True, check=True)
    assert not {"numpy", "pyarrow", "pandas"} & set(loaded.stdout.split())


TEXTS = st.text(st.sampled_from("ab ,;\t\"'\n\\{}[]é中\u2028|#"), max_size=12)


@given(st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_text_survives_any_format(tmp_path_factory, texts, separator):
    path = tmp_path_factory.mktemp("any") / "rows"
    records = [{"prompt": "q", "response": text} for text in texts]
    lines = "\n".join(json.dumps(each, ensure_ascii=False) for each in records)
    for content in (table(records, delimiter=separator), json.dumps(records, indent=1), lines):
        path.write_text(content)
        assert [row.responses for row in read_rows(path)] == [(text,) for text in texts]


@pytest.mark.filterwarnings("ignore::judgec.spec.errors.JudgecWarning")
@given(st.sampled_from(list(SAVED)), st.integers(0, 400), st.binary(max_size=4), st.integers(0, 40))
def test_damage_gives_rows_or_a_message(tmp_path_factory, form, at, inserted, removed):
    content = SAVED[form] if isinstance(SAVED[form], bytes) else SAVED[form].encode()
    path = tmp_path_factory.mktemp("damaged") / "rows"
    path.write_bytes(content[:at] + inserted + content[at + removed :])
    try:
        assert all(bool(row.problem) != bool(row.responses) for row in read_rows(path))
    except JudgecError as error:
        assert "rows" in error.message


@pytest.mark.parametrize("header", [["prompt", "response"], ["response"]])
def test_a_table_inside_a_response_is_not_the_header(header, save):
    text = "Here:\n| Question | Answer | Label |\nid;input;output\n"
    assert [row.responses for row in read_rows(save(table([dict.fromkeys(header, text)])))] == [(text,)]
